#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "diagnostics/diagnostic.h"
#include "manifest/field.h"
#include "manifest/source.h"

namespace preroll {

/// The kinds of group `apps` that have a plan.
inline constexpr std::array<std::string_view, 4> workloadKinds = {"Deployment", "StatefulSet", "DaemonSet",
                                                                  "ReplicaSet"};

/// `apps` for `apps/v1`; empty for `v1`.
std::string_view groupOf(std::string_view apiVersion);

/// Whether a group is Kubernetes' own, going by its name alone. The validator goes by the schemas.
bool isBuiltInGroup(std::string_view group);

std::size_t hashOfName(std::string_view group, std::string_view kind, std::string_view name);

/// One Kubernetes object: a view into the Manifest that it was read from. It has a kind and an apiVersion.
struct Object {
  const Node* root = nullptr;
  const Source* source = nullptr;
  std::string_view apiVersion;
  std::string_view group;  ///< Empty for the core group.
  std::string_view kind;
  std::string_view ns;  ///< As written, or as its target sets it; may be empty.
  std::string_view name;
  std::size_t nameHash = 0;  ///< Its hashOfName, so that indexing many objects need not read their text.
  bool nearSecret = false;   ///< Its document holds a Secret, so its lines and values are never shown.
  bool usesSecret = false;   ///< Some of its values were filled in from a Secret, so none of them is shown.
  /// Some annotation or label may be addressed to Helm's hooks, Flux or Argo CD. This is noted while the tree is being
  /// read, since a further pass over all trees would take a twentieth of a large run.
  bool hasApplierMark = false;
  bool inCrdsFolder = false;  ///< It comes from a chart's crds/, and not from its templates.

  Field operator[](std::string_view key) const { return Field(*root)[key]; }
  bool is(std::string_view apiGroup, std::string_view kindName) const { return kind == kindName && group == apiGroup; }
  /// `v1` for `apps/v1`.
  std::string_view version() const { return apiVersion.substr(apiVersion.find('/') + 1); }
  /// Whether its values must stay out of every report.
  bool isSecret() const { return nearSecret || usesSecret; }
  bool isWorkload() const;
  bool isCustomResourceDefinition() const { return is("apiextensions.k8s.io", "CustomResourceDefinition"); }
  bool isArgoRollout() const { return is("argoproj.io", "Rollout"); }
  Field annotation(std::string_view key) const { return (*this)["metadata"]["annotations"][key]; }
  /// Starts to bring the tree and its text into the processor's cache. A pass over thousands of objects otherwise
  /// waits for memory at each step down each tree.
  void prefetch() const;
  ObjectName objectName() const;
  /// The namespace to compare by: "default" where none is given.
  std::string_view effectiveNamespace() const { return ns.empty() ? "default" : ns; }

  /// Where the field is in the user's files. A missing field is located at the key of its nearest ancestor, and a
  /// list or a map at its own key.
  Location locate(const Field& field, Aim aim = Aim::value) const;
};

}  // namespace preroll
