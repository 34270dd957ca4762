#pragma once

#include <memory>

#include "config/settings.h"
#include "validate/custom_schemas.h"

namespace preroll::engine {

/// The schemas of custom resources that hold for each target of a run. For each kind, that is the target's own CRD, or
/// else what --schema gives, or else the CRD of the nearest target in the same environment.
class Schemas {
 public:
  /// `changes` must outlive this. Throws Failure for a --schema that cannot be used.
  Schemas(const config::Settings& settings, const std::vector<TargetChange>& changes);

  /// For the target with that index in `changes`.
  const validate::CustomSchemas& of(std::size_t target) const { return own_[target] ? *own_[target] : given_; }

 private:
  validate::CustomSchemas given_;
  std::vector<std::unique_ptr<validate::CustomSchemas>> own_;
};

}  // namespace preroll::engine
