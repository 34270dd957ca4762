#pragma once

#include <optional>
#include <string_view>

#include "manifest/reader.h"
#include "manifest/variables.h"
#include "targets/gap.h"

namespace preroll::targets {

inline constexpr std::string_view aSnapshot = "snapshot";
inline constexpr std::string_view notKubernetes = "not Kubernetes";
inline constexpr std::string_view unusedPatch = "unused patch";
inline constexpr std::string_view doesNotParse = "does not parse";

/// Why a file that was found in a folder is not for `kubectl apply`; empty if it is.
std::string_view reasonToSkip(const Manifest& manifest);

/// What may be missing because a file was skipped for that reason, or was read and not understood.
std::optional<Gap> gapIn(const Manifest& manifest, std::string_view skipReason, const Variables& variables);

/// Whether a file that lies with a kustomization, but is not listed in it, is a patch and so no whole object.
bool looksLikePatch(const Manifest& manifest);

}  // namespace preroll::targets
