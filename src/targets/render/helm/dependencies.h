#pragma once

#include <string>
#include <vector>

#include "targets/sources/checkout.h"

namespace preroll::targets {

/// An entry of a chart's `dependencies`.
struct Dependency {
  std::string name;
  std::string alias;
  std::string range;   ///< Its `version`, which may be a single one.
  std::string locked;  ///< The version in Chart.lock; empty if it has none.
  std::string repository;
  bool isOptional = false;  ///< It has a condition or tags.

  /// The path of a `file://` repository, from the chart's folder; otherwise empty.
  std::string_view localPath() const;
  bool operator==(const Dependency&) const = default;
};

std::vector<Dependency> dependenciesOf(const Tree& tree, const std::string& chart);

/// The chart's folder, and those of the `file://` charts that it depends on. Throws Failure for one that leaves
/// `bounds`.
std::vector<std::string> foldersOfChart(const std::string& chart, const Tree& tree, const Checkout* bounds = nullptr);

/// A scalar as it was written: `1.10` is a version, and no number.
inline std::string writtenText(const Field& field) { return field ? std::string(field.node()->text()) : ""; }

}  // namespace preroll::targets
