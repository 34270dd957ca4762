#pragma once

#include <memory>
#include <span>
#include <unordered_map>

#include "manifest/identity.h"
#include "plan/room/site.h"

namespace preroll::scenario {

/// What a scenario has applied so far, for the policies, quotas, claims and nodes that limit its workload.
class AppliedObjects {
 public:
  /// The server and the schemas must outlive this. `around` may be null.
  AppliedObjects(std::shared_ptr<const api::KnownCluster> around, const cluster::Sizes& sizes,
                 const api::Server& server, const validate::CustomSchemas& schemas)
      : sizes_(sizes), server_(server), schemas_(schemas) {
    change_.after.around = std::move(around);
  }

  /// Each object takes the place of its earlier self. `workload` is one of them.
  void add(std::span<const Object> objects, const Object& workload);

  /// It is valid from the first `add` on, and until the next.
  plan::Site site() const { return {*workload_, cluster_->view, cluster_->pods}; }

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
