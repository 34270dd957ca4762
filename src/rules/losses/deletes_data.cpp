#include "api/definitions.h"
#include "rules/rule.h"

namespace preroll::rules {
namespace {

std::string_view howToKeep(const Entry& entry) {
  if (entry.handling.fate == api::Fate::recreated)
    return "keep the applier from making it anew, or copy the data first";
  if (entry.handling.applier == ApplierName::flux && !entry.handling.isOfRelease)
    return "to keep it, first annotate it with kustomize.toolkit.fluxcd.io/prune: disabled, in a change of its own";
  if (entry.handling.applier == ApplierName::argocd)
    return "to keep it, first give it the sync options Prune=false and Delete=false, in a change of its own";
  return "to keep it, first annotate it with helm.sh/resource-policy: keep, in a change of its own";
}

const cluster::Workload* workloadMounting(const Entry& claim, const cluster::View& view) {
  for (const cluster::Workload& workload : view.workloads()) {
    const api::Handling& handling = workload.entry->handling;
    if (workload.place.ns != claim.place.ns || handling.fate == api::Fate::deleted || handling.isHook) continue;
    for (const Field volume : workload.pod()["volumes"].items()) {
      if (volume["persistentVolumeClaim"]["claimName"].string() == claim.manifest->name) return &workload;
    }
  }
  return nullptr;
}

/// What is lost with the object; empty if nothing is.
std::string lossOf(const Entry& entry, const cluster::View& view) {
  const Object& object = *(entry.before != nullptr ? entry.before : &entry)->manifest;
  if (object.is("", "PersistentVolumeClaim")) {
    std::string loss = "this claim, and its data unless the volume's reclaim policy is Retain";
    if (const cluster::Workload* user = workloadMounting(entry, view)) {
      loss += fmt::format(
          "; {} still mounts it, so it stays Terminating until those pods stop, and no new pod can start with it",
          nameOf(*user->object));
    }
    return loss;
  }
  if (object.is("", "PersistentVolume") && object["spec"]["persistentVolumeReclaimPolicy"].string() == "Delete")
    return "this volume, whose reclaim policy deletes its data too";
  if (object.is("", "Namespace"))
    return "this Namespace with everything in it, also claims and objects that are not in these manifests";
  if (object.isCustomResourceDefinition())
    return fmt::format("this CRD with every {} in the cluster", api::GroupKind::definedBy(object).kind);
  if (object.is("apps", "StatefulSet") && !object["spec"]["volumeClaimTemplates"].items().empty() &&
      object["spec"]["persistentVolumeClaimRetentionPolicy"]["whenDeleted"].string() == "Delete") {
    return "this StatefulSet, whose retention policy deletes its claims too";
  }
  return "";
}

}  // namespace

void deletesData(const Entry& entry, const Context& context, Warnings& warnings) {
  const api::Handling& handling = entry.handling;
  if (handling.fate != api::Fate::deleted && handling.fate != api::Fate::recreated) return;
  const std::string loss = lossOf(entry, context.view);
  if (loss.empty()) return;
  warnings.report(RuleId::deletesData, (*entry.manifest)["metadata"]["name"],
                  fmt::format("{} {} {}", name(handling.applier),
                              handling.fate == api::Fate::deleted ? "deletes" : "deletes and makes anew", loss),
                  std::string(handling.goesWithHolder ? "keep its Namespace" : howToKeep(entry)));
}

}  // namespace preroll::rules
