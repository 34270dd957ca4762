#pragma once

#include <string_view>

#include "manifest/reader.h"

namespace preroll::targets {

/// Why a file that was found in a folder is not for `kubectl apply`; empty if it is.
std::string_view reasonToSkip(const Manifest& manifest);

/// Whether a file that lies with a kustomization, but is not listed in it, is a patch and so no whole object.
bool looksLikePatch(const Manifest& manifest);

}  // namespace preroll::targets
