#include "rules/gates/unplanned.h"

#include <algorithm>

#include "manifest/findings.h"
#include "manifest/variables.h"
#include "plan/meaning.h"
#include "rules/gates/gates.h"
#include "support/format.h"

namespace preroll::rules {

namespace {

/// What the model reads of a workload, besides its template.
constexpr PathLiteral steeringFields[] = {"spec.replicas"_path,        "spec.strategy"_path,
                                          "spec.updateStrategy"_path,  "spec.paused"_path,
                                          "spec.minReadySeconds"_path, "spec.podManagementPolicy"_path,
                                          "spec.ordinals"_path};

const Node* firstVariableIn(const Node& value) {
  if (hasVariable(value.text())) return &value;
  for (const Node& child : value.children()) {
    if (const Node* found = firstVariableIn(child)) return found;
  }
  return nullptr;
}

const Node* steeringVariableOf(const Object& manifest) {
  for (const PathLiteral path : steeringFields) {
    const Field field = fieldAt(*manifest.root, path);
    if (const Node* found = field ? firstVariableIn(*field.node()) : nullptr) return found;
  }
  return nullptr;
}

/// Whether the workload's pods are bound to stay as they are, whatever its variables stand for.
bool leavesPodsAlone(const cluster::Entry& entry) {
  if (entry.before == nullptr) return false;
  const auto isSame = [&](PathLiteral path) {
    const Field was = fieldAt(*entry.before->manifest->root, path);
    const Field is = fieldAt(*entry.manifest->root, path);
    return was && is ? sameValue(*was.node(), *is.node()) : !was && !is;
  };
  return isSame("spec.template"_path) && isSame("spec.replicas"_path) && isSame("spec.paused"_path) &&
         isSame("spec.ordinals"_path);
}

void reportUnplanned(const Object& manifest, const Field& field, std::string message, std::string help,
                     Severity severity, Diagnostics& diagnostics) {
  Findings(manifest, diagnostics).report(RuleId::unplannedChange, field, std::move(message), std::move(help));
  diagnostics.back().severity = severity;
}

/// Whether whoever gets past this error does something that the model does not know, such as replacing the object.
bool defeatsForecast(const Diagnostic& finding) {
  if (finding.severity != Severity::error) return false;
  return finding.rule == RuleId::immutableField || finding.rule == RuleId::invalidAfterMerge ||
         std::ranges::any_of(steeringFields, [&](PathLiteral path) { return finding.field.isWithin(path); });
}

void addUnlessRefused(Diagnostics found, const Diagnostics& findings, Diagnostics& diagnostics) {
  RuleSet errors;
  for (const Diagnostic& finding : findings) {
    if (finding.severity == Severity::error) errors.set(static_cast<std::size_t>(finding.rule));
  }
  for (Diagnostic& finding : found) finding.mootIfError = errors;
  append(diagnostics, std::move(found));
}

constexpr const char* mendRefusal = "mend that, or waive the gates with --rule broken-gate=off";

}  // namespace

bool checkUnknownSettings(const cluster::Entry& entry, const plan::Gates& gates, Diagnostics& diagnostics) {
  const Object* holder = entry.manifest;
  const Node* variable = steeringVariableOf(*holder);
  if (variable == nullptr && entry.before != nullptr) {
    holder = entry.before->manifest;
    variable = steeringVariableOf(*holder);
  }
  if (variable == nullptr || leavesPodsAlone(entry)) return false;
  const FieldPath path = pathOf(*holder->root, *variable);
  reportUnplanned(
      *entry.manifest, fieldAt(*entry.manifest->root, path),
      fmt::format("{} {} a variable without a value, so the plan takes the field's default and may be wrong",
                  path.text(), holder == entry.manifest ? "holds" : "held"),
      fmt::format("give the value with --var {}=VALUE, or under `variables` in .preroll.yaml",
                  variableIn(variable->text())),
      gates.any() ? Severity::error : Severity::warning, diagnostics);
  return true;
}

void checkUnmodelled(const cluster::Entry& entry, const cluster::View& view, const plan::Gates& gates,
                     Diagnostics& diagnostics) {
  const Object& manifest = *entry.manifest;
  const Severity severity = gates.any() ? Severity::error : Severity::warning;
  constexpr const char* help =
      "check its strategy by hand; to accept that under a gate, annotate it with preroll/ignore: broken-gate";
  if (const auto rollout = plan::unmodelledRolloutOf(entry, view)) {
    return reportUnplanned(manifest, rollout->field,
                           fmt::format("this {} replaces its pods, because {}, and preroll has no model of how",
                                       manifest.kind, rollout->cause),
                           help, severity, diagnostics);
  }
  if (!gates.any() || entry.before == nullptr || !manifest.isArgoRollout()) return;
  const Field replicas = manifest["spec"]["replicas"];
  if (replicas && replicas.integer() != (*entry.before->manifest)["spec"]["replicas"].integer(1))
    reportUnplanned(manifest, replicas, "this Rollout scales, and preroll has no model of it to hold against the gates",
                    help, severity, diagnostics);
}

void checkGatesOfRejected(const cluster::Entry& entry, const Diagnostics& findings, const plan::Plan& ifAccepted,
                          const plan::Gates& gates, Diagnostics& diagnostics) {
  const Object& manifest = *entry.manifest;
  if (entry.before != nullptr && sameValue(*entry.before->manifest->root, *manifest.root)) return;
  Diagnostics found;
  if (const auto error = std::ranges::find_if(findings, defeatsForecast); error != findings.end()) {
    reportUnplanned(manifest, fieldAt(*manifest.root, error->field),
                    fmt::format("the gates cannot be judged, because the server refuses this ({})", name(error->rule)),
                    mendRefusal, Severity::error, found);
  } else if (!checkUnknownSettings(entry, gates, found)) {
    checkGates(manifest, ifAccepted, gates, found);
  }
  addUnlessRefused(std::move(found), findings, diagnostics);
}

void reportUnrecognised(const cluster::Entry& entry, const Diagnostics& findings, const Object* gone,
                        Diagnostics& diagnostics) {
  Diagnostics found;
  reportUnplanned(
      *entry.manifest, (*entry.manifest)["kind"],
      fmt::format("the gates cannot be judged, because this seems to stand for {}, and the server refuses it",
                  gone != nullptr ? gone->objectName().text() : "a workload"),
      mendRefusal, Severity::error, found);
  addUnlessRefused(std::move(found), findings, diagnostics);
}

}  // namespace preroll::rules
