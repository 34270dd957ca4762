#pragma once

#include <span>
#include <vector>

#include "manifest/arena.h"
#include "manifest/field.h"
#include "targets/options.h"

namespace preroll::targets::gitops {

/// Fills in the `{{ }}` of one ApplicationSet. A set of parameters is a map: nested for Go templates, which helm
/// evaluates, and flat with dotted keys for the older syntax.
class Templates {
 public:
  Templates(const Field& spec, const LoadOptions& options, Arena& arena);

  bool areGo() const { return areGo_; }

  /// The tree once for each set, with its keys and strings filled in. Throws Failure for a template that Argo CD
  /// refuses too, and Unavailable where that is not sure.
  std::vector<Node> fill(const Node& tree, std::span<const Node> sets) const;

 private:
  /// Each text for the first set, then each for the second, and so on.
  std::vector<std::string> evaluateGo(const std::vector<std::string_view>& texts, std::span<const Node> sets) const;

  bool areGo_;
  bool refusesMissingKeys_;
  const LoadOptions& options_;
  Arena& arena_;
};

/// As Argo CD's `normalize` makes a name of any text.
std::string normalizedName(std::string_view text);

}  // namespace preroll::targets::gitops
