#pragma once

#include <chrono>
#include <map>
#include <string>
#include <vector>

#include "diagnostics/applier_name.h"
#include "manifest/pod_security_level.h"
#include "manifest/variables.h"
#include "targets/cluster_files.h"
#include "targets/reach/selection.h"
#include "targets/render/helm/staged_chart.h"
#include "targets/render/render_cache.h"
#include "targets/sources/repositories.h"

namespace preroll::targets {

/// How to read and render one target. Paths are relative to the working folder.
struct TargetSpec {
  std::string name;
  std::string path;  ///< Empty for a target that the base revision did not have.
  std::string ns;
  ApplierChoice applier;
  Variables variables;
  std::vector<std::string> cluster;  ///< Files and folders with objects that are in its cluster already.
  PodSecurityLevel podSecurity = PodSecurityLevel::privileged;

  // For helm.
  std::vector<std::string> values;
  std::vector<std::string> set;  ///< As `--set` takes them.
  std::vector<std::string> setString;
  std::vector<std::string> apiVersions;
  std::string kubernetesVersion;  ///< Empty means LoadOptions::kubernetesVersion.
  std::string release;            ///< Empty means `name`.

  bool overridesValues() const { return !values.empty() || !set.empty() || !setString.empty(); }
};

struct LoadOptions {
  std::vector<TargetSpec> targets;   ///< The declared ones, each with what `common` says laid under or over it.
  TargetSpec common;                 ///< For every other target. It has no name and no path.
  std::vector<std::string> exclude;  ///< Globs, relative to `root`.
  std::string root = ".";            ///< The configuration's folder.
  std::vector<std::string> charts;   ///< Folders in which to look for dependencies.
  std::map<std::string, std::string> sources;  ///< The folders of other repositories, by their normalUrl.
  std::string base;                            ///< The revision that the change is to be merged into; may be empty.
  std::string kubernetesVersion;               ///< For helm.
  /// What the cluster is known to serve, as `group/version/Kind` or `group/version`.
  std::vector<std::string> clusterApis;
  bool knowsAllApis = false;  ///< Those came from the cluster itself, so the version's own do not count.
  // Copies share these four.
  std::shared_ptr<ClusterFiles> clusterFiles = std::make_shared<ClusterFiles>();
  std::shared_ptr<RenderCache> renders = std::make_shared<RenderCache>();
  std::shared_ptr<StagedCharts> stagedCharts = std::make_shared<StagedCharts>();
  std::shared_ptr<Repositories> repositories = std::make_shared<Repositories>();
  std::shared_ptr<Selection> selection;  ///< Null if every target is rendered.
  bool allowNetwork = false;
  std::chrono::seconds renderTimeout{60};
  bool showProgress = false;  ///< On standard error, once a second has passed.

  /// The Kubernetes version that a target is rendered for; may be empty.
  const std::string& versionFor(const TargetSpec& spec) const {
    return spec.kubernetesVersion.empty() ? kubernetesVersion : spec.kubernetesVersion;
  }

  /// The spec of an overlay or a chart that no one declared.
  TargetSpec specFor(const std::string& path) const {
    TargetSpec spec = common;
    spec.name = spec.path = path;
    return spec;
  }
};

}  // namespace preroll::targets
