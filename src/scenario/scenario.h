#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "manifest/reader.h"
#include "plan/plan.h"

namespace preroll::scenario {

using plan::Count;

enum class Verb {
  apply,
  ready,
  setImage,
  scale,
  pause,
  resume,
  restart,
  undo,
  wait,
  deletePod,
  breakPod,
  orphanPod,
  adoptPod
};

/// One step of a scenario.
struct Command {
  Verb verb = Verb::apply;
  const Node* written = nullptr;
  std::string title;
  Object manifest;
  std::vector<Object> neighbours;  ///< All that is applied with it, itself included.
  std::string_view container;
  std::string_view image;
  std::optional<Count> number;  ///< Pods, replicas, seconds, a revision or an ordinal. Absent for "all".
  bool byOrdinal = false;
};

struct Scenario {
  Manifest file;
  std::map<std::string, Manifest> applied;  ///< By path.
  std::optional<Count> nodes;
  std::vector<std::string_view> brokenImages;
  std::vector<Command> commands;  ///< The first is an apply, and all are about one workload.

  Location locate(const Node& node) const;
};

/// Reads a scenario and the manifests that it names. Gives nothing if it has errors, all of which go to `diagnostics`.
std::optional<Scenario> readScenario(const std::string& path, std::string (*read)(const std::string& path),
                                     Diagnostics& diagnostics);

}  // namespace preroll::scenario
