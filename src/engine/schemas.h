#pragma once

#include <map>
#include <memory>

#include "config/settings.h"
#include "validate/custom_schemas.h"

namespace preroll::engine {

/// Reads what --schema gives. Throws Failure for one that cannot be used.
void addGivenSchemas(const config::Settings& settings, validate::CustomSchemas& given);

/// The schemas of custom resources that hold for each target of a run. For each kind, that is the target's own CRD, or
/// else what --cluster or --schema gives, or else the CRD of the nearest target in the same environment.
class Schemas {
 public:
  /// `changes` and `given` must outlive this.
  Schemas(const config::Settings& settings, const std::vector<TargetChange>& changes,
          const validate::CustomSchemas& given);

  /// For the target with that index in `changes`.
  const validate::CustomSchemas& of(std::size_t target) const { return *own_[target]; }

 private:
  /// Gives the CRDs of one kind, by the index of their target, to all targets of the same cluster.
  void addToClusters(const std::multimap<std::size_t, const Object*>& definitions,
                     const std::vector<TargetChange>& changes);

  std::map<std::string, validate::CustomSchemas> clusters_;
  std::map<const api::KnownCluster*, validate::CustomSchemas> around_;  ///< Of the CRDs that are in a cluster already.
  std::vector<std::unique_ptr<validate::CustomSchemas>> own_;
};

}  // namespace preroll::engine
