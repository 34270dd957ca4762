#include "plan/meaning.h"

#include <algorithm>

#include "api/pod.h"
#include "api/stored.h"
#include "support/format.h"

namespace preroll::plan {
namespace {

bool changesAt(const cluster::Entry& entry, PathLiteral path) {
  const api::Handling& handling = entry.handling;
  if (handling.was == nullptr || entry.rejected || handling.fate == api::Fate::skipped) return false;
  return !api::differences(fieldAt(*handling.was, path), fieldAt(*handling.becomes, path), path,
                           api::Quantities::byValue)
              .empty();
}

/// The object whose template an Argo Rollout runs, if it is in the target.
const cluster::Entry* referencedBy(const cluster::Entry& entry, const cluster::View& view) {
  if (!entry.manifest->isArgoRollout()) return nullptr;
  const Field reference = (*entry.manifest)["spec"]["workloadRef"];
  return view.find(entry.place, groupOf(reference["apiVersion"].string()), reference["kind"].string(),
                   reference["name"].string());
}

std::string meaningOfHook(const cluster::Entry& hook) {
  const api::Handling& handling = hook.handling;
  const std::string_view when = handling.phase == api::Phase::before  ? "before"
                                : handling.phase == api::Phase::after ? "after"
                                                                      : "with";
  return fmt::format("As a hook, it {} {} the other objects{}.",
                     api::podTemplateOf(*hook.manifest) != nullptr ? "runs" : "is made", when,
                     handling.isTransient ? ", and is then deleted" : "");
}

std::string meaningOfJob(ObjectAction action) {
  if (action == ObjectAction::create) return "It runs once, at once.";
  if (action == ObjectAction::replace) return "It runs again, and any pod that still runs is stopped.";
  return action == ObjectAction::remove ? "Any pod that still runs is stopped."
                                        : "If it has finished, it does not run again.";
}

std::string meaningOfCronJob(const cluster::Entry& entry, ObjectAction action) {
  if (action == ObjectAction::remove || action == ObjectAction::replace)
    return "Its Jobs are deleted with it, also one that is running.";
  if ((*entry.object)["spec"]["suspend"].isTrue()) return "It is suspended, so it starts no Job.";
  if (action == ObjectAction::create) return "It first runs at its next scheduled time.";
  if (changesAt(entry, "spec.suspend"_path)) return "It is resumed, and may start a run that it missed at once.";
  return changesAt(entry, "spec.jobTemplate"_path) ? "Its next run has the change, and a Job that is running does not."
                                                   : "";
}

}  // namespace

std::optional<UnmodelledRollout> unmodelledRolloutOf(const cluster::Entry& entry, const cluster::View& view) {
  const Object& object = *entry.manifest;
  const bool isRollout = object.isArgoRollout();
  const bool keepsPodsRunning =
      isRollout || (entry.workload != nullptr && entry.workload->custom && !object.kind.ends_with("Job"));
  if (!keepsPodsRunning || entry.before == nullptr || entry.rejected || entry.superseded) return std::nullopt;

  const Field spec = object["spec"];
  if (entry.handling.fate == api::Fate::recreated)
    return UnmodelledRollout{object["metadata"]["name"], "it is deleted and made anew"};
  if (changesAt(entry, "spec.template"_path)) return UnmodelledRollout{spec["template"], "its template changes"};
  if (isRollout && changesAt(entry, "spec.restartAt"_path) && spec["restartAt"])
    return UnmodelledRollout{spec["restartAt"], "it is told to restart"};
  if (isRollout && changesAt(entry, "spec.workloadRef.name"_path))
    return UnmodelledRollout{spec["workloadRef"], "it takes another workload's template"};
  if (const cluster::Entry* source = referencedBy(entry, view);
      source != nullptr && changesAt(*source, "spec.template"_path))
    return UnmodelledRollout{spec["workloadRef"],
                             fmt::format("the template of {} changes", source->manifest->objectName().text())};
  if (entry.workload != nullptr && entry.workload->reloadedBy != nullptr && isRollout) {
    return UnmodelledRollout{
        object["metadata"]["name"],
        fmt::format("Reloader sees {} change", entry.workload->reloadedBy->manifest->objectName().text())};
  }
  return std::nullopt;
}

Meanings::Meanings(const cluster::View& after) : after_(after) {
  for (const cluster::Entry& entry : after.entries()) {
    if (const cluster::Entry* source = referencedBy(entry, after)) borrowers_.emplace(source, &entry);
  }
}

std::string Meanings::of(const cluster::Entry& entry, const ObjectChange& change) const {
  const Object& object = *entry.manifest;
  if (change.action == ObjectAction::orphan) return "It stays in the cluster until someone prunes or deletes it.";
  if (entry.handling.goesWithHolder) return "It goes with the Namespace or the CRD that holds it.";
  if (entry.handling.isHook && change.action != ObjectAction::remove) return meaningOfHook(entry);
  if (object.is("batch", "Job")) return meaningOfJob(change.action);
  if (object.is("batch", "CronJob")) return meaningOfCronJob(entry, change.action);
  if (change.action == ObjectAction::remove) return object.isArgoRollout() ? "Its pods are deleted with it." : "";
  if (unmodelledRolloutOf(entry, after_)) return "Its pods are replaced, by steps that are not planned here.";
  const auto borrower = borrowers_.find(&entry);
  if (borrower == borrowers_.end() || !changesAt(entry, "spec.template"_path)) return "";
  return fmt::format("{} runs this template, and replaces its pods.", borrower->second->manifest->objectName().text());
}

}  // namespace preroll::plan
