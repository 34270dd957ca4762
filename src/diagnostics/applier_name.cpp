#include "diagnostics/applier_name.h"

#include <algorithm>
#include <array>

namespace preroll {
namespace {

constexpr std::array<std::string_view, 6> applierNames = {"kubectl", "kubectl-server-side", "helm3", "helm4", "flux",
                                                          "argocd"};

}  // namespace

std::string_view name(ApplierName applier) { return applierNames[static_cast<std::size_t>(applier)]; }

std::optional<ApplierName> applierNamed(std::string_view name) {
  const auto found = std::ranges::find(applierNames, name);
  if (found == applierNames.end()) return std::nullopt;
  return static_cast<ApplierName>(found - applierNames.begin());
}

}  // namespace preroll
