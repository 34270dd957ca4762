#include "api/server.h"

#include <algorithm>

#include "support/failure.h"
#include "support/format.h"
#include "support/text.h"

namespace preroll::api {
namespace {

#include "gates.inc"

std::string_view nameOf(const Gate& gate) { return gate.name; }

}  // namespace

Version Version::parse(std::string_view text) {
  const auto parts = split(text.starts_with('v') ? text.substr(1) : text, '.');
  const auto isNumber = [](std::string_view part) {
    return !part.empty() && part.size() <= 3 && std::ranges::all_of(part, isDigit);
  };
  if (parts.size() < 2 || parts.size() > 3 || parts[0] != "1" || !std::ranges::all_of(parts, isNumber)) {
    throw Failure(fmt::format("{} is not a Kubernetes version such as 1.34 or 1.35.3", quote(text)));
  }
  Version version;
  version.minor = static_cast<int>(*parseInteger(parts[1]));
  if (parts.size() == 3) version.patch = static_cast<int>(*parseInteger(parts[2]));
  if (version.minor < oldestMinor || version.minor > newestMinor) {
    throw Failure(
        fmt::format("Kubernetes {} is not covered: choose 1.{} to 1.{}", version.text(), oldestMinor, newestMinor));
  }
  return version;
}

std::string Version::text() const {
  return patch == newestPatch ? fmt::format("1.{}", minor) : fmt::format("1.{}.{}", minor, patch);
}

int Minors::firstAfter(int minor) const {
  for (int later = minor + 1; later <= Version::newestMinor; ++later) {
    if (has(later)) return later;
  }
  return 0;
}

const Gate* findGate(std::string_view name) {
  const Gate* gate = std::ranges::lower_bound(gateTable, name, {}, nameOf);
  return gate != std::end(gateTable) && nameOf(*gate) == name ? gate : nullptr;
}

const Gate& gateNumbered(std::uint16_t number) { return gateTable[number - 1]; }

bool Server::gate(std::string_view name) const {
  const Gate* known = findGate(name);
  return known == nullptr || isOn(*known);
}

bool Server::isOn(const Gate& gate) const {
  if (const auto chosen = gateOverrides.find(nameOf(gate)); chosen != gateOverrides.end()) return chosen->second;
  if (opensAllGates) return true;
  // The one default that changed within a minor version: 1.35.4 turned it off again.
  if (version.minor == 35 && nameOf(gate) == "MaxUnavailableStatefulSet") return version.patch < 4;
  return gate.onByDefault.has(version.minor);
}

}  // namespace preroll::api
