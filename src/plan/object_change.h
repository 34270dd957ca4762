#pragma once

#include <string>
#include <vector>

#include "plan/plan.h"

namespace preroll::plan {

enum class ObjectAction { create, update, replace, remove, orphan };

/// What a change does to one object, of any kind.
struct ObjectChange {
  std::string target;
  std::string cluster;  ///< Only under a root of Flux or Argo CD.
  ApplierName applier = ApplierName::kubectl;
  Location location;
  ObjectName object;
  ObjectAction action = ObjectAction::update;
  std::vector<Cause> fields;
  std::string meaning;  ///< A sentence on what follows from it, where no plan tells that.
};

}  // namespace preroll::plan
