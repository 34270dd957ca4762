#pragma once

#include <functional>
#include <string_view>

#include "manifest/object.h"

namespace preroll {

/// What makes two manifests the same object to a cluster.
struct Identity {
  std::size_t nameHash;
  std::string_view name;
  std::string_view kind;
  std::string_view group;
  std::string_view ns;

  static Identity of(const Object& object) { return in(object.effectiveNamespace(), object); }
  static Identity in(std::string_view ns, const Object& object) {
    return {object.nameHash, object.name, object.kind, object.group, ns};
  }

  bool operator==(const Identity&) const = default;

  struct Hash {
    std::size_t operator()(const Identity& identity) const {
      return identity.nameHash * 31 + std::hash<std::string_view>()(identity.ns);
    }
  };
};

}  // namespace preroll
