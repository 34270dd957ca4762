#include "engine/clusters.h"

#include <algorithm>
#include <map>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "api/config_data.h"
#include "api/schema.h"
#include "appliers/sequence.h"
#include "manifest/findings.h"
#include "manifest/identity.h"
#include "support/format.h"
#include "support/text.h"

namespace preroll::engine {
namespace {

/// Whether to delete an object and make it anew costs more than a moment.
bool isCostlyToLose(const Object& object) {
  return object.isWorkload() || object.isCustomResourceDefinition() ||
         isAmong(object.kind, {"PersistentVolumeClaim", "PersistentVolume", "Namespace", "Service", "HelmRelease",
                               "Kustomization", "Application", "ApplicationSet"});
}

class Relations {
 public:
  Relations(std::vector<TargetChange>& changes, const validate::CustomSchemas& schemas, Diagnostics& diagnostics)
      : schemas_(schemas), diagnostics_(diagnostics) {
    for (TargetChange& change : changes) all_.push_back(&change);
    // The cluster of a target that is gone goes by the name that the lasting ones give it.
    std::map<std::string_view, std::string_view> renamed;
    for (const TargetChange& change : changes) {
      if (!change.before.cluster.empty() && !change.after.cluster.empty())
        renamed.emplace(change.before.cluster, change.after.cluster);
    }
    for (TargetChange& change : changes) {
      std::string_view cluster = change.current().cluster;
      if (change.after.isGone && renamed.contains(cluster)) cluster = renamed.at(cluster);
      if (!cluster.empty()) byCluster_[cluster].push_back(&change);
    }
  }

  void run() {
    // Parents come before their children.
    for (TargetChange* change : all_) {
      if (change->after.isGone && change->before.delivery)
        change->after.isDeleted =
            change->before.delivery->cascades && deleted_.contains(change->before.delivery->object.root);
      for (const appliers::Step& step : appliers::stepsFor(*change, true, schemas_)) {
        if (step.before != nullptr && (step.operation == appliers::Operation::prune || step.goesWithHolder))
          deleted_.insert(step.before->root);
        const bool isRewritten = step.before != nullptr && step.isSent() && api::isConfig(*step.after) &&
                                 !sameValue(*step.before->root, *step.after->root);
        if (isRewritten) configs_[change].push_back({*step.before, *step.after});
      }
    }
    for (const auto& [name, members] : byCluster_) {
      followHandovers(members);
      share(members);
    }
    for (const TargetChange* change : all_) refuseEmptying(*change);
  }

 private:
  void followHandovers(const std::vector<TargetChange*>& members) {
    std::unordered_map<Identity, std::pair<TargetChange*, const Object*>, Identity::Hash> holders;
    for (TargetChange* change : members) {
      for (const Object& object : change->after.objects) holders.try_emplace(api::identityOf(object), change, &object);
    }
    for (TargetChange* from : members) {
      std::unordered_set<Identity, Identity::Hash> staying;
      for (const Object& object : from->after.objects) staying.insert(api::identityOf(object));
      bool isSaid = false;
      std::erase_if(from->before.objects, [&](const Object& old) {
        const auto holder = holders.find(api::identityOf(old));
        if (old.name.empty() || !from->after.complete || holder == holders.end() || staying.contains(holder->first))
          return false;
        const auto& [to, object] = holder->second;
        if (deleted_.contains(old.root) && isCostlyToLose(old) && !std::exchange(isSaid, true))
          warnOfRace(*from, *to, *object);
        if (std::ranges::count(to->before.objects, holder->first, api::identityOf) == 0)
          to->before.objects.push_back(old);
        deleted_.erase(old.root);
        return true;
      });
    }
  }

  void warnOfRace(const TargetChange& from, const TargetChange& to, const Object& object) {
    const Target& loser = from.current();
    const std::string who = loser.delivery ? loser.delivery->object.objectName().text() : loser.name;
    Findings(object, diagnostics_)
        .report(RuleId::prunedWhileMoved, object["metadata"]["name"],
                fmt::format("this object moves here from {}, which {} and may delete it, with whatever else moves, "
                            "before this target takes it over",
                            who, from.after.isGone ? "is removed or renamed" : "prunes"),
                "first, in a change of its own, turn pruning off there or mark the objects to be kept");
    diagnostics_.back().target = to.after.name;
    diagnostics_.back().applier = to.after.applier.resolved();
    diagnostics_.back().declared = to.after.declared;
  }

  void refuseEmptying(const TargetChange& change) {
    const Target& target = change.after;
    const Delivery* delivery = target.delivery.get();
    if (delivery == nullptr || !delivery->prunes || delivery->allowsEmpty || delivery->isSuspended ||
        !delivery->unknowns.empty() || !target.complete || !target.objects.empty() || change.before.objects.empty())
      return;
    Findings(delivery->object, diagnostics_)
        .report(RuleId::ignoredChange, delivery->object["spec"]["syncPolicy"]["automated"],
                "this Application has no object left, and Argo CD refuses a sync that would prune them all",
                "remove the Application, or set allowEmpty: true");
    Diagnostic& finding = diagnostics_.back();
    finding.severity = Severity::error;
    finding.target = delivery->root;
    finding.applier = ApplierName::argocd;
    finding.declared = target.declared;
  }

  void share(const std::vector<TargetChange*>& members) {
    const auto shared = std::make_shared<ClusterChange>();
    for (const TargetChange* change : members) {
      for (const Object& old : change->before.objects) {
        if (deleted_.contains(old.root) && (old.is("", "Namespace") || old.isCustomResourceDefinition()))
          shared->deletedHolders.push_back(old);
      }
      shared->configs.insert(shared->configs.end(), configs_[change].begin(), configs_[change].end());
    }
    for (TargetChange* change : members) change->after.nearby = shared;
  }

  const validate::CustomSchemas& schemas_;
  Diagnostics& diagnostics_;
  std::vector<TargetChange*> all_;
  std::map<std::string_view, std::vector<TargetChange*>> byCluster_;
  std::unordered_set<const Node*> deleted_;  ///< Old objects, by their trees.
  std::map<const TargetChange*, std::vector<ConfigChange>> configs_;
};

}  // namespace

void relateTargets(std::vector<TargetChange>& changes, const validate::CustomSchemas& givenSchemas,
                   Diagnostics& diagnostics) {
  if (std::ranges::any_of(changes, [](const TargetChange& change) { return change.before.delivery != nullptr; }))
    Relations(changes, givenSchemas, diagnostics).run();
}

}  // namespace preroll::engine
