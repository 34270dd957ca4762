#pragma once

#include <initializer_list>

#include "manifest/object.h"

// The annotations that make an object one of Helm's hooks. Argo CD reads them too.
namespace preroll::appliers {

inline constexpr std::string_view helmHookKey = "helm.sh/hook";
inline constexpr std::string_view helmDeletePolicyKey = "helm.sh/hook-delete-policy";
inline constexpr std::string_view helmWeightKey = "helm.sh/hook-weight";

inline bool isHelmHook(const Object& object) {
  return object.hasApplierMark && object.annotation(helmHookKey).node() != nullptr;
}

/// Whether an annotation that lists words between commas has one of these, in any case.
bool listsAny(const Field& annotation, std::initializer_list<std::string_view> words);

/// An annotation's whole number. Anything else counts as 0.
std::int32_t weightIn(const Field& annotation);

}  // namespace preroll::appliers
