#pragma once

#include <functional>
#include <string_view>

#include "manifest/object.h"

namespace preroll {

/// What makes two manifests the same object to a cluster.
struct Identity {
  std::string_view name;
  std::string_view kind;
  std::string_view group;
  std::string_view ns;

  static Identity of(const Object& object) {
    return {object.name, object.kind, object.group, object.effectiveNamespace()};
  }

  bool operator==(const Identity&) const = default;

  struct Hash {
    std::size_t operator()(const Identity& identity) const {
      const std::hash<std::string_view> hash;
      return (hash(identity.name) * 31 + hash(identity.ns)) * 31 + identity.kind.size();
    }
  };
};

}  // namespace preroll
