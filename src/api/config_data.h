#pragma once

#include <array>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "manifest/object.h"

namespace preroll::api {

/// The maps of a ConfigMap or Secret that hold keys. A later one overrides an earlier.
inline constexpr std::array<std::string_view, 3> configSections = {"data", "stringData", "binaryData"};

inline bool isConfig(const Object& object) { return object.is("", "ConfigMap") || object.is("", "Secret"); }

/// The bytes that a pod reads under each key. Text that should be base64 and is not stands as it is.
std::map<std::string_view, std::string> contentsOf(const Object& config);

/// One use of a ConfigMap or Secret.
struct ConfigReference {
  std::string_view kind;
  Field name;
  Field key;  ///< Absent if the pod reads all keys.
  bool optional = false;
  std::string_view volume;  ///< Empty for an environment variable.
};

std::vector<ConfigReference> configReferences(const Field& pod);

}  // namespace preroll::api
