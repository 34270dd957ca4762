#include <algorithm>
#include <array>

#include "manifest/variables.h"
#include "rules/pod_spec.h"
#include "rules/rule.h"
#include "support/text.h"

namespace preroll::rules {
namespace {

/// Whether the manifests cannot show if a pod has this label.
bool isUnknowable(std::string_view key, std::string_view value) {
  static constexpr std::array<std::string_view, 7> addedByControllers = {
      "pod-template-hash", "controller-revision-hash",           "pod-template-generation",     "job-name",
      "controller-uid",    "statefulset.kubernetes.io/pod-name", "apps.kubernetes.io/pod-index"};
  return isAmong(key, addedByControllers) || key.starts_with("batch.kubernetes.io/") || hasPlaceholder(key) ||
         hasPlaceholder(value);
}

/// Whether the pods may add the rest of the labels themselves, as the leader of a database does: they have some of
/// them, contradict none but a role, and have an account with which to do it.
bool mayLabelItself(const cluster::Workload& workload, const Field& wanted) {
  bool hasSome = false;
  for (const Node& label : wanted.members()) {
    const Field own = workload.labels()[label.key()];
    const bool isSame = own && own.string() == label.text();
    if (own && !isSame && !label.key().ends_with("role")) return false;
    hasSome = hasSome || isSame;
  }
  return hasSome && workload.pod()["serviceAccountName"];
}

/// Whether a workload that merely lies beside the selector may be what it was written for.
bool mayBeMeant(const cluster::Workload& workload, const Selection& selection, const Field& wanted) {
  // Charts keep Services and budgets for parts that are switched off, beside workloads that have their own.
  if (selection.isService ? !workload.services.empty() : workload.budgets.front() != nullptr) return false;
  // A chart's dependencies come with selectors of their own.
  for (const std::string_view key : {"helm.sh/chart", "chart"}) {
    const Field own = (*selection.object)["metadata"]["labels"][key];
    const Field other = (*workload.object)["metadata"]["labels"][key];
    if (own && other && own.string() != other.string()) return false;
  }
  return std::ranges::any_of(wanted.members(), [&](const Node& label) {
    const auto hasValue = [&](const Node& own) { return own.text() == label.text(); };
    return workload.labels()[label.key()] || label.text() == workload.object->name ||
           (*workload.object)["metadata"]["labels"][label.key()] ||
           std::ranges::any_of(workload.labels().members(), hasValue);
  });
}

std::string helpFrom(const cluster::Workload& workload, const Field& wanted) {
  for (const Node& label : wanted.members()) {
    const Field own = workload.labels()[label.key()];
    if (own && own.string() == label.text()) continue;
    return fmt::format("if it means {}, those pods have {} for the label {}", nameOf(*workload.object),
                       own ? quote(own.string()) : "no value", quote(label.key()));
  }
  return "select labels of a pod template, not those of the workload itself";
}

}  // namespace

void selectsNothing(const Selection& selection, const Context& context, Warnings& warnings) {
  if (!selection.pods->members.empty() || !selection.pods->searched || selection.selectsElsewhere) return;
  if (!context.view.isWhole(selection.place)) return;
  const Field wanted = selection.isService ? selection.selector() : selection.selector()["matchLabels"];
  if (std::ranges::any_of(wanted.members(),
                          [](const Node& label) { return isUnknowable(label.key(), label.text()); })) {
    return;
  }
  // Pods often come from elsewhere. Only a workload that it was probably meant for shows a fault.
  const cluster::Workload* meant = context.view.namesake(selection.place, selection.object->name);
  if (meant == nullptr && !context.view.mayHaveOperatorPods(selection.place)) {
    meant = context.view.neighbour(selection.place);
    if (meant != nullptr && !mayBeMeant(*meant, selection, wanted)) return;
  }
  if (meant == nullptr || mayLabelItself(*meant, wanted)) return;
  if (std::ranges::any_of(meant->labels().members(), [](const Node& label) { return hasPlaceholder(label.text()); })) {
    return;
  }

  warnings.report(RuleId::selectsNothing, selection.selector(),
                  fmt::format("this matches the pods of no workload here, so the {}",
                              selection.isService ? "Service has no endpoints" : "budget protects nothing"),
                  helpFrom(*meant, wanted));
}

}  // namespace preroll::rules
