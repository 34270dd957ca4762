#pragma once

#include <array>
#include <map>
#include <string>
#include <string_view>

#include "manifest/object.h"

namespace preroll::api {

/// The maps of a ConfigMap or Secret that hold keys. A later one overrides an earlier.
inline constexpr std::array<std::string_view, 3> configSections = {"data", "stringData", "binaryData"};

inline bool isConfig(const Object& object) { return object.is("", "ConfigMap") || object.is("", "Secret"); }

/// The bytes that a pod reads under each key. Text that should be base64 and is not stands as it is.
std::map<std::string_view, std::string> contentsOf(const Object& config);

}  // namespace preroll::api
