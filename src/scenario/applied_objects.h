#pragma once

#include <memory>
#include <span>
#include <unordered_map>

#include "admission/pods.h"
#include "manifest/identity.h"

namespace preroll::scenario {

/// What a scenario has applied so far, for the policies, quotas and claims that limit its workload.
class AppliedObjects {
 public:
  /// The server and the schemas must outlive this.
  AppliedObjects(const cluster::Sizes& sizes, const api::Server& server, const validate::CustomSchemas& schemas)
      : sizes_(sizes), server_(server), schemas_(schemas) {}

  /// Each object takes the place of its earlier self. `workload` is one of them.
  void add(std::span<const Object> objects, const Object& workload);

  /// These are valid from the first `add` on, and until the next.
  const cluster::View& view() const { return cluster_->view; }
  const admission::Pods& pods() const { return cluster_->pods; }
  const cluster::Entry& workload() const { return *workload_; }

 private:
  struct Cluster {
    explicit Cluster(const AppliedObjects& applied);

    cluster::Manifests manifests;
    cluster::Surroundings surroundings;
    admission::Admitter admitter;
    cluster::View view;
    admission::Pods pods;
  };

  cluster::Sizes sizes_;
  const api::Server& server_;
  const validate::CustomSchemas& schemas_;
  TargetChange change_;
  std::unordered_map<Identity, std::size_t, Identity::Hash> places_;
  std::unique_ptr<Cluster> cluster_;
  const cluster::Entry* workload_ = nullptr;
};

}  // namespace preroll::scenario
