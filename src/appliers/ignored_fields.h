#pragma once

#include <span>
#include <vector>

#include "manifest/arena.h"
#include "manifest/delivery.h"

// An Application's `ignoreDifferences`.
namespace preroll::appliers {

/// The entries that hold for an object.
std::vector<const IgnoredFields*> ignoredFieldsOf(const Object& object, const Delivery& delivery);

/// The manifest with the old object's values in those fields.
Object withOldValues(const Object& manifest, const Object& old, std::span<const IgnoredFields* const> ignored,
                     Arena& arena);

/// Whether they leave `spec.replicas` to an autoscaler.
bool coverReplicas(std::span<const IgnoredFields* const> ignored);

}  // namespace preroll::appliers
