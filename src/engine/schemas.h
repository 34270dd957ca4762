#pragma once

#include "config/settings.h"
#include "validate/custom_schemas.h"

namespace preroll::engine {

/// The schemas of custom resources that hold for each target of a run.
class Schemas {
 public:
  /// `changes` must outlive this. Throws Failure for a --schema that cannot be used.
  Schemas(const config::Settings& settings, const std::vector<TargetChange>& changes);

  /// For the target with that index in `changes`.
  const validate::CustomSchemas& of(std::size_t /*target*/) const { return all_; }

 private:
  validate::CustomSchemas all_;
};

}  // namespace preroll::engine
