#pragma once

#include <span>
#include <vector>

#include "api/known_cluster.h"
#include "cluster/nodes/inventory.h"
#include "manifest/target.h"

namespace preroll::cluster {

/// The manifests that go to one cluster: those of the targets under one root, or of a target by itself.
struct Manifests {
  api::ObjectIndex after;
  api::ObjectIndex before;
  std::vector<const Delivery*> deliveries;
  bool isWhole = true;  ///< If not, some of its objects could not be rendered or followed.

  /// The changes must outlive this.
  explicit Manifests(const TargetChange& first) { add(first); }
  void add(const TargetChange& change);
};

/// What a target meets in its cluster: what is there already, with the manifests of that cluster laid over it. Safe to
/// share between threads.
class Surroundings {
 public:
  /// `everywhere` has the new objects of all targets of the run. They must outlive this. The targets of a run share
  /// their inventories.
  Surroundings(const Target& target, const Manifests& manifests, const api::ObjectIndex& everywhere,
               std::shared_ptr<NodeInventories> inventories = std::make_shared<NodeInventories>())
      : target_(target), manifests_(manifests), everywhere_(everywhere), inventories_(std::move(inventories)) {}

  const Target& target() const { return target_; }
  const Manifests& manifests() const { return manifests_; }
  /// Null if no node is known.
  const NodeInventory* nodes() const { return inventories_->of(target_.around.get(), manifests_.after); }

  /// The latest of each name, in order of name.
  std::vector<const Object*> find(api::GroupKind kind, std::optional<api::Shelf> shelf) const;
  /// Null if there is none. `ns` is empty for a kind without namespaces.
  const Object* find(api::GroupKind kind, std::string_view ns, std::string_view name) const;
  /// Those of a namespaced kind that hold for an object. Loose files in different folders may be alternatives.
  std::vector<const Object*> holdingFor(const Object& object, api::GroupKind kind) const;

  /// Those that were read from the cluster, the latest last.
  std::vector<const Object*> inCluster(api::GroupKind kind, std::optional<api::Shelf> shelf) const;
  /// Whether a manifest has this very object.
  bool isApplied(const Object& object) const;

  /// Whether an object of the kind that `find` does not give is certain to be absent.
  bool hasAll(api::GroupKind kind, std::string_view ns) const;
  /// The same for one name, which another target of the run may bring.
  bool lacks(api::GroupKind kind, std::string_view ns, std::string_view name) const;

 private:
  const Target& target_;
  const Manifests& manifests_;
  const api::ObjectIndex& everywhere_;
  std::shared_ptr<NodeInventories> inventories_;
};

}  // namespace preroll::cluster
