#pragma once

#include <map>

#include "admission/admitter.h"
#include "api/quantity.h"
#include "cluster/view.h"

namespace preroll::admission {

/// One key of a ResourceQuota, and what is in use of it while the workloads of one place are at rest.
struct QuotaLimit {
  const Object* quota = nullptr;
  Field field;
  api::Quantity hard;
  api::Quantity used = {};          ///< By those workloads, and by whatever else the cluster is known to run.
  api::Quantity usedByOthers = {};  ///< By what the cluster runs besides, which includes every DaemonSet.
  api::Quantity usedByOld = {};     ///< `used` without the workloads that are new.

  /// For a Pod that has been admitted.
  api::Quantity chargeFor(const Object& pod) const;
  /// `ResourceQuota "team"`.
  std::string owner() const;
  /// "the first new pod takes requests.cpu to 1500m, over the 1200m that ResourceQuota "team" allows".
  std::string excess(std::string_view which, const api::Quantity& needed) const;
};

/// What admission makes of the pods of a target's workloads. Read-only once built.
class Pods {
 public:
  /// `before` may be null. All must outlive this.
  Pods(const Admitter& admitter, const cluster::View* before, const cluster::View& after);

  /// The answers to all that the controller asks for, as one. Objections point into the stored workload. Null if
  /// nothing judges its pods.
  const Answer* answerFor(const cluster::Workload& workload) const;
  /// The same for one template of any workload.
  Answer submit(const Object& workload, const Node& podTemplate, Arena& arena) const;
  /// A pod of that template, as a quota counts it.
  Object podOf(const Object& workload, const Node& podTemplate, Arena& arena) const;

  /// False if nothing judges the pods of that workload, as for most.
  bool mayRefuse(const Object& workload) const;
  const cluster::Surroundings& surroundings() const { return admitter_.surroundings(); }
  /// None without an old side.
  std::span<const cluster::Workload> oldWorkloads() const {
    return before_ != nullptr ? before_->workloads() : std::span<const cluster::Workload>();
  }
  /// Those of the quotas that hold for the workload of that entry.
  std::span<const QuotaLimit> limitsAt(const cluster::Entry& entry) const;
  /// What a workload adds to a limit's `used`.
  api::Quantity useOf(const cluster::Workload& workload, const QuotaLimit& limit) const;
  /// The part of `usedByOthers` that is the workload's after all: the pods of a DaemonSet, or those that an autoscaler
  /// has added. Nothing if the cluster's pods do not tell.
  std::optional<api::Quantity> surplusOf(const cluster::Entry& entry, const QuotaLimit& limit) const;

 private:
  void indexPodsIn(std::string_view ns);
  std::optional<api::Quantity> useInCluster(const Object& workload, const QuotaLimit& limit) const;
  Answer judge(const cluster::Workload& workload, Arena& arena) const;
  std::vector<QuotaLimit> limitsFor(const Object& workload) const;
  api::Quantity formerUse(const cluster::Workload& old, const QuotaLimit& limit) const;

  const Admitter& admitter_;
  const cluster::View* before_;
  const cluster::View& after_;
  std::vector<Arena> arenas_;
  std::vector<std::optional<Answer>> answers_;  ///< One for each workload of `after_`.
  std::map<cluster::Hash, std::vector<QuotaLimit>> limits_;
  /// By namespace, for those that have a quota.
  std::map<std::string_view, std::map<api::OwnerName, std::vector<const Object*>>> podsInCluster_;
};

}  // namespace preroll::admission
