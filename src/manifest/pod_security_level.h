#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

namespace preroll {

enum class PodSecurityLevel : std::uint8_t { privileged, baseline, restricted };

inline constexpr std::array<std::string_view, 3> podSecurityLevels = {"privileged", "baseline", "restricted"};
inline constexpr std::string_view podSecurityPrefix = "pod-security.kubernetes.io/";

inline std::optional<PodSecurityLevel> podSecurityLevelNamed(std::string_view name) {
  for (std::size_t index = 0; index < podSecurityLevels.size(); ++index) {
    if (podSecurityLevels[index] == name) return static_cast<PodSecurityLevel>(index);
  }
  return std::nullopt;
}

}  // namespace preroll
