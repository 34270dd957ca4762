#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace preroll {

/// The program that brings manifests to a cluster.
enum class ApplierName : std::uint8_t { kubectl, kubectlServerSide, helm3, helm4, flux, argocd };

/// As users write it: `kubectl-server-side`.
std::string_view name(ApplierName applier);
std::optional<ApplierName> applierNamed(std::string_view name);

/// What the settings say about a target's applier.
struct ApplierChoice {
  std::optional<ApplierName> name;
  std::optional<bool> serverSide;  ///< For an applier that can work either way.

  /// The applier of plain files and overlays, before any object's own annotations are asked.
  ApplierName resolved() const {
    const ApplierName named = name.value_or(ApplierName::kubectl);
    return named == ApplierName::kubectl && serverSide == true ? ApplierName::kubectlServerSide : named;
  }

  /// Whether a chart becomes a release. kubectl and Argo CD apply the output of `helm template` instead.
  bool installsReleases() const {
    return !name || name == ApplierName::helm3 || name == ApplierName::helm4 || name == ApplierName::flux;
  }
};

}  // namespace preroll
