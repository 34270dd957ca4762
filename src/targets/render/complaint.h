#pragma once

#include <span>
#include <string>

namespace preroll::targets {

/// A renderer's error, less whatever may be a Secret's value. `inputs` are the files and chart folders that the
/// renderer read, as they lie on disk.
std::string withoutSecrets(std::string complaint, std::span<const std::string> inputs);

}  // namespace preroll::targets
