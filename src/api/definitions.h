#pragma once

#include <string_view>
#include <vector>

#include "manifest/object.h"

// What a CustomResourceDefinition adds to a cluster.
namespace preroll::api {

struct GroupKind {
  std::string_view group;
  std::string_view kind;

  static GroupKind of(const Object& object) { return {object.group, object.kind}; }
  static GroupKind definedBy(const Object& definition) {
    return {definition["spec"]["group"].string(), definition["spec"]["names"]["kind"].string()};
  }
  auto operator<=>(const GroupKind&) const = default;
};

/// The versions that it serves: `v1`.
inline std::vector<std::string_view> servedVersions(const Object& definition) {
  std::vector<std::string_view> versions;
  for (const Field version : definition["spec"]["versions"].items()) {
    if (version["served"].isTrue()) versions.push_back(version["name"].string());
  }
  return versions;
}

}  // namespace preroll::api
