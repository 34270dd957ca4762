#include "plan/workload_state.h"

#include <algorithm>

#include "manifest/edit.h"
#include "model/pods.h"
#include "plan/spec.h"
#include "support/format.h"
#include "support/text.h"

namespace preroll::plan {
namespace {

constexpr PathLiteral templatePath = "spec.template"_path;

std::string imagesOf(const Field& podTemplate) {
  std::string images;
  for (const Field container : podTemplate["spec"]["containers"].items()) {
    images.append(images.empty() ? "" : ",").append(container["image"].string());
  }
  return images;
}

}  // namespace

std::optional<Count> ordinalOf(const Object& pod) {
  const auto ordinal = parseInteger(pod.name.substr(pod.name.rfind('-') + 1));
  return ordinal && *ordinal <= 2 * largestCount ? ordinal : std::nullopt;
}

WorkloadState::WorkloadState(const Object& object, const api::Server& server)
    : stored(object), spec(specOf(object, server)), templates{{object["spec"]["template"]}} {}

std::vector<model::TemplateId> WorkloadState::templatesInUse() const {
  std::vector<model::TemplateId> inUse{spec.podTemplate};
  const auto use = [&](model::TemplateId id) {
    if (std::ranges::find(inUse, id) == inUse.end()) inUse.push_back(id);
  };
  for (const model::Place& place : placesOf(spec, state)) use(place.pod.podTemplate);
  if (state.currentTemplate) use(*state.currentTemplate);
  // A Deployment that is at 0 scales up its newest ReplicaSet while it is paused.
  if (spec.paused && !state.revisions.empty()) use(state.revisions.back().podTemplate);
  return inUse;
}

model::TemplateId WorkloadState::add(Template added) {
  templates.push_back(std::move(added));
  return templates.size() - 1;
}

std::vector<api::Difference> WorkloadState::differences(const Field& before, const Field& after) const {
  const bool byText = spec.kind == WorkloadKind::statefulSet || spec.kind == WorkloadKind::daemonSet;
  return api::differences(before, after, templatePath, byText ? api::Quantities::byText : api::Quantities::byValue);
}

void WorkloadState::store(const Object& object, const api::Server& server) {
  const model::Spec former = spec;
  const Field formerTree = podTemplate();
  const Field tree = object["spec"]["template"];
  stored = object;
  spec = specOf(object, server);
  spec.podTemplate = former.podTemplate;
  if (spec.kind == WorkloadKind::daemonSet) spec.replicas = former.replicas;
  if (differences(formerTree, tree).empty()) return;

  const auto known = std::ranges::find_if(state.revisions, [&](const model::Revision& revision) {
    const Field other = templates[revision.podTemplate].tree;
    return other && differences(other, tree).empty();
  });
  spec.podTemplate = known != state.revisions.end() ? known->podTemplate : add({tree});
  // A DaemonSet records a respelt quantity as a revision, but goes on taking its pods for up to date.
  if (spec.kind == WorkloadKind::daemonSet &&
      api::differences(formerTree, tree, templatePath, api::Quantities::byValue).empty()) {
    for (model::Group& group : state.groups) {
      for (model::Pod* pod : {&group.pod, &group.surge}) {
        if (pod->exists() && pod->podTemplate == former.podTemplate) pod->podTemplate = spec.podTemplate;
      }
    }
    for (LocatedPod& one : located) {
      if (one.pod.podTemplate == former.podTemplate) one.pod.podTemplate = spec.podTemplate;
    }
  }
}

std::variant<model::Revision, Refusal> WorkloadState::undoTarget(Count number) const {
  if (spec.kind == WorkloadKind::replicaSet) {
    return Refusal{"a ReplicaSet has no rollout history to undo", "apply the earlier manifest"};
  }
  const std::vector<Count> history = state.history();
  if (number == 0 && history.size() < 2) {
    return Refusal{
        "no rollout history is found: there is no earlier revision to undo to",
        "a rollback needs an earlier ReplicaSet or ControllerRevision, and revisionHistoryLimit keeps those"};
  }
  const Count wanted = number == 0 ? history[history.size() - 2] : number;
  const auto found = std::ranges::find(state.revisions, wanted, &model::Revision::number);
  if (found == state.revisions.end()) {
    std::vector<std::string> numbers;
    numbers.reserve(history.size());
    for (const Count known : history) numbers.push_back(std::to_string(known));
    return Refusal{fmt::format("unable to find revision {} in the history", wanted),
                   numbers.empty() ? "the history is empty" : "undo to revision " + listed(numbers, "or")};
  }
  if (spec.paused) return Refusal{"a paused Deployment cannot be rolled back", "resume it first"};
  if (!templates[found->podTemplate].tree) {
    return Refusal{
        fmt::format("the template of revision {} is not in the old state", wanted),
        "include the ReplicaSets and ControllerRevisions: kubectl get deploy,rs,sts,ds,controllerrevisions,pods"};
  }
  return *found;
}

void WorkloadState::restore(model::TemplateId podTemplate, const api::Server& server, Arena& arena) {
  if (podTemplate == spec.podTemplate) return;
  const Template& earlier = templates[podTemplate];
  Object object = withValue(stored, {"spec", "template"}, *earlier.tree.node(), arena);
  if (spec.kind == WorkloadKind::deployment) {
    const auto cause =
        earlier.changeCause.empty() ? std::nullopt : std::optional(stringNode(earlier.changeCause, arena));
    object = withValue(object, {"metadata", "annotations", changeCauseKey}, cause, arena);
  }
  store(object, server);
}

void WorkloadState::copyChangeCause(bool revisionIsNew) {
  const Field cause = stored["metadata"]["annotations"][changeCauseKey];
  if (cause && (revisionIsNew || spec.kind == WorkloadKind::deployment)) {
    templates[spec.podTemplate].changeCause = cause.string();
  }
}

std::vector<RevisionRow> WorkloadState::rowsOf(const model::State& reached) const {
  std::vector<RevisionRow> rows;
  rows.reserve(reached.revisions.size());
  for (const model::Revision& revision : reached.revisions) {
    const Template& known = templates[revision.podTemplate];
    rows.push_back(
        {revision.number, known.name, reached.totalsOf(revision.podTemplate), imagesOf(known.tree), known.changeCause});
  }
  std::ranges::stable_sort(rows, {}, &RevisionRow::number);
  return rows;
}

std::optional<Conditions> WorkloadState::conditionsOf(const model::State& reached) const {
  if (spec.kind != WorkloadKind::deployment) return std::nullopt;
  return Conditions{reached.totals().available >= spec.replicas - allowanceOf(spec).unavailable,
                    progressDeadlineOf(stored) ? reached.progress : Progress::none};
}

std::string WorkloadState::blockingPodOf(const model::Spec& wanted, const model::State& reached) const {
  const std::optional<Count> ordinal = blockingOrdinal(wanted, reached);
  return ordinal ? fmt::format("{}-{}", stored.name, *ordinal) : "";
}

}  // namespace preroll::plan
