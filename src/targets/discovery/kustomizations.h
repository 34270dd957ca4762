#pragma once

#include <map>
#include <string>
#include <vector>

#include "targets/tree.h"

namespace preroll::targets {

/// An entry of `resources`, `bases` or `components` that is an address.
struct RemoteBase {
  std::string file;  ///< The kustomization that lists it.
  std::string address;
};

/// What a kustomization refers to: directly, or with all that it builds on.
struct References {
  std::vector<std::string> folders;
  std::vector<std::string> files;   ///< With the kustomization's own. An overlay's come before its base's.
  std::vector<std::string> absent;  ///< Paths at which nothing is.
  std::string remote;               ///< The first that is on the network.
  std::vector<RemoteBase> remoteBases;
  std::vector<std::string> resources;  ///< Those of `files` that hold whole objects.
  std::string refusal;                 ///< Why it must not be built at all.
  std::string missing;                 ///< The first resource or env file that does not exist, and what lists it.
  std::vector<std::string> charts;     ///< Those of `folders` that hold a chart for `helmCharts`.
  bool usesHelm = false;
  bool fetchesChart = false;
  bool setsKubeVersion = false;
  bool mayReadMore = false;   ///< Of this disk, kustomize may read more than `files` and `charts`.
  bool leavesFolder = false;  ///< Some file lies outside the folder of the kustomization that names it.
};

bool isKustomizationKey(std::string_view key, bool inAnyCase = false);

/// An address without what may be a token, before its host or in its query.
std::string_view shownAddress(std::string_view address);

struct Kustomization {
  std::string file;
  bool isComponent = false;
  References references;
};

/// Reads kustomizations on demand, each once for a tree. Not for sharing between threads.
class Kustomizations {
 public:
  explicit Kustomizations(const Tree& tree) : tree_(tree) {}

  /// Null if the folder has none. Flux's custom resource does not count, whatever its file is called.
  const Kustomization* in(const std::string& folder);

  /// Takes `root` for the kustomization that `file` holds, or would hold.
  void replace(const std::string& file, const Field& root);

  References allReferences(const std::string& folder);

 private:
  const Tree& tree_;
  std::map<std::string, std::shared_ptr<const Kustomization>> byFolder_;
};

}  // namespace preroll::targets
