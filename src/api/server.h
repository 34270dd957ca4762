#pragma once

#include <compare>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>

namespace preroll::api {

/// Kubernetes 1.minor.patch.
struct Version {
  static constexpr int oldestMinor = 29;
  static constexpr int newestMinor = 36;
  static constexpr int newestPatch = 999;  ///< Stands for "the newest patch" where none is given.

  int minor = newestMinor;
  int patch = newestPatch;

  /// "1.34", "1.35.3" or "v1.35.3". Throws Failure for other text, or a version that is not covered.
  static Version parse(std::string_view text);
  std::string text() const;
  auto operator<=>(const Version&) const = default;
};

/// A set of minor versions: bit 0 stands for the oldest that is covered.
struct Minors {
  std::uint16_t bits;

  bool has(int minor) const { return ((bits >> (minor - Version::oldestMinor)) & 1) != 0; }
  /// The first after `minor` that is in the set, or 0.
  int firstAfter(int minor) const;
};

struct Gate {
  char name[64];
  Minors onByDefault;
};

/// Null if no covered version has a gate of that name.
const Gate* findGate(std::string_view name);
/// The gate that a Member's `gate` stands for.
const Gate& gateNumbered(std::uint16_t number);

enum class ApplyMode : std::uint8_t { clientSide, serverSide };

/// The API server that manifests are judged for, and how they reach it.
struct Server {
  Version version;
  std::map<std::string, bool, std::less<>> gateOverrides;
  ApplyMode applyMode = ApplyMode::clientSide;
  bool opensAllGates = false;  ///< For asking whether any cluster of this version could take an object.

  /// The same server, reached in another way.
  Server reachedBy(ApplyMode mode) const { return {version, gateOverrides, mode, opensAllGates}; }

  bool atLeast(int minor) const { return version.minor >= minor; }
  /// Whether a feature gate is on: by an override, or else by default in this version. A gate that was removed keeps
  /// its last default, and one that is older than every covered version is on.
  bool gate(std::string_view name) const;
  bool isOn(const Gate& gate) const;
};

}  // namespace preroll::api
