#pragma once

#include <optional>
#include <string>
#include <vector>

#include "manifest/object.h"

namespace preroll {

/// What is applied together: one overlay, one chart with its values, or plain files.
struct Target {
  std::string name;
  std::vector<Object> objects;
  std::optional<std::size_t>
      declared;           ///< The index, among the configuration's targets, of the one that it is or lies in.
  bool isPart = false;    ///< It only lies in that target, whose gates and version hold for it.
  bool rendered = false;  ///< Came from kustomize or helm.
  bool complete = true;   ///< False if it did not render, or a file did not parse: objects may be missing.
};

/// A target before and after a change. One side has no objects if the whole target is new or gone.
struct TargetChange {
  Target before;
  Target after;
};

}  // namespace preroll
