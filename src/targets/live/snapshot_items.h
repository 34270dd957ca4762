#pragma once

#include <optional>
#include <string>

#include "manifest/object.h"

namespace preroll::targets {

/// What a snapshot keeps of an object, as one line of JSON that starts with its apiVersion, kind, name and namespace.
/// Nothing for a pod that has ended.
std::optional<std::string> snapshotItemOf(const Object& object);

}  // namespace preroll::targets
