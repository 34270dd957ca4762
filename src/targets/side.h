#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <vector>

#include "manifest/reader.h"
#include "manifest/target.h"
#include "manifest/variables.h"

namespace preroll::targets {

/// A target that the configuration names. Paths are relative to the working folder.
struct TargetSpec {
  std::string name;
  std::string path;
  std::vector<std::string> values;
  std::string ns;
  std::string kubernetesVersion;  ///< For helm; empty means LoadOptions::kubernetesVersion.
  std::string release;            ///< For helm; empty means `name`.
};

struct LoadOptions {
  std::vector<TargetSpec> targets;
  std::vector<std::string> exclude;  ///< Globs, relative to `root`.
  std::string root = ".";            ///< The configuration's folder.
  Variables variables;
  std::string kubernetesVersion;  ///< For helm.
  bool allowNetwork = false;
  std::chrono::seconds renderTimeout{60};
  bool showProgress = false;  ///< On standard error, once a second has passed.
};

struct Skipped {
  std::string path;
  std::string reason;  ///< One of a few fixed phrases, such as "not Kubernetes": the summary counts by it.
};

/// One side of a run.
struct Side {
  std::vector<Manifest> manifests;  ///< Owns what the targets point to.
  Arena names{256};                 ///< Owns the namespaces that targets give their objects.
  std::vector<Target> targets;
  Diagnostics diagnostics;  ///< From reading and discovery.
  std::vector<Skipped> skipped;
  std::vector<std::string> failures;  ///< Targets that did not render: the rest is reported, and the run exits 2.
  std::size_t files = 0;

  // For pairTargets.
  std::string folder;              ///< The folder that was read, if just one: targets pair by their names below it.
  std::vector<std::string> bases;  ///< Kustomizations that are no targets, because others build on them.
  bool snapshot = false;           ///< Files, a pipe or a cluster: its objects are the past of any target.
};

struct KubectlOptions {
  std::string context;
  std::string ns;
  std::string kubeconfig;
  std::chrono::seconds timeout{30};  ///< For each call.
};

// All of these throw Failure where they cannot do the job.

/// Files, folders, or "-" for standard input. No paths means the declared targets, or else ".".
Side load(const std::vector<std::string>& paths, const LoadOptions& options);

/// The same paths as they were at the merge base of HEAD and `revision`.
Side loadRevision(const std::string& revision, const std::vector<std::string>& paths, const LoadOptions& options);

/// What the cluster holds of `wanted`'s objects, with the ReplicaSets, revisions, pods and autoscalers of its
/// workloads. Gives the objects of `wanted` that have no namespace the one that kubectl would use.
Side loadLive(Side& wanted, const KubectlOptions& options);

/// Pairs each target with its old self. The results point into the inputs' manifests.
std::vector<TargetChange> pairTargets(const Side& before, const Side& after);

/// Every YAML and JSON file at or below `path`, in order of name.
std::vector<std::string> listDataFiles(const std::string& path);

}  // namespace preroll::targets
