#pragma once

#include "manifest/object.h"

// The annotations by which Helm tells its hooks, and the release that owns an object. Argo CD reads the former too.
namespace preroll::api {

inline constexpr std::string_view helmResourcePolicyKey = "helm.sh/resource-policy";
inline constexpr std::string_view helmHookKey = "helm.sh/hook";
inline constexpr std::string_view helmDeletePolicyKey = "helm.sh/hook-delete-policy";
inline constexpr std::string_view helmWeightKey = "helm.sh/hook-weight";
inline constexpr std::string_view releaseNameKey = "meta.helm.sh/release-name";
inline constexpr std::string_view releaseNamespaceKey = "meta.helm.sh/release-namespace";

inline bool isHelmHook(const Object& object) {
  return object.hasApplierMark && object.annotation(helmHookKey).node() != nullptr;
}

}  // namespace preroll::api
