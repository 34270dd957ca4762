#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "manifest/object.h"

namespace preroll {

/// Something that a target is made from, kept to tell whether it has changed.
struct Input {
  std::string label;  ///< The same on both sides. For a file, its path.
  std::size_t digest = 0;
  Object object;  ///< Without a root for a file.
  Field field;
};

/// A part of a target that could not be followed.
struct Unknown {
  enum class Reach : std::uint8_t {
    value,    ///< A value in objects that are known. It matters only if both sides have it.
    part,     ///< Some objects, while the others are known.
    objects,  ///< All of the target's objects.
  };

  Reach reach = Reach::objects;
  std::string key;     ///< Tells it from the target's other unknowns, on both sides.
  std::string reason;  ///< Follows "because": "the chart shop 1.0.0 is not here".
  std::string help;
  std::vector<Input> inputs;  ///< The one that a person is likeliest to have edited comes first.
  bool isFault = false;       ///< A failure tells of it already.
};

/// The annotation in which an object has sync options of its own.
inline constexpr std::string_view syncOptionsKey = "argocd.argoproj.io/sync-options";

/// An entry of an Application's `ignoreDifferences`. An empty name or namespace matches any.
struct IgnoredFields {
  std::string group;
  std::string kind;
  std::string name;
  std::string ns;
  /// A step is a key or an index, `=NAME` for the item of that name, or empty for every item.
  std::vector<std::vector<std::string>> paths;
  bool byManager = false;  ///< It ignores the fields that some manager owns.
};

/// What Flux does with the crds/ of a chart.
enum class CrdPolicy : std::uint8_t { skip, create, createReplace };

/// A HelmRelease's `install` or `upgrade`.
struct HelmAction {
  CrdPolicy crds = CrdPolicy::skip;
  bool runsHooks = true;
  bool takesOwnership = true;
  std::optional<bool> serverSide;
};

/// What Flux does about an upgrade whose pods are not ready in time.
struct Remediation {
  enum class Strategy : std::uint8_t { none, rollback, uninstall, retry };

  std::string timeout;  ///< As written, such as 5m.
  Strategy strategy = Strategy::none;
  std::int64_t retries = 0;  ///< Negative for no end.
  bool remediatesLastFailure = false;
};

/// How Flux or Argo CD applies a target, as the object that defines the target says.
struct Delivery {
  Object object;               ///< A Kustomization, HelmRelease, Application or ApplicationSet.
  std::string root;            ///< The file or folder that it was reached from.
  std::string destination;     ///< Empty for the cluster that the controller runs in.
  bool prunes = false;         ///< An object that leaves the target is deleted.
  bool cascades = false;       ///< All its objects are deleted when `object` is.
  bool updates = true;         ///< If not, objects are only created.
  bool isSuspended = false;    ///< Nothing is applied at all.
  bool forces = false;         ///< `force`, or the sync option Force.
  bool isApproximate = false;  ///< It was rendered without some values, so no error in it is certain.
  std::vector<Unknown> unknowns;
  std::string createdNamespace;  ///< One that the applier makes if it is missing; may be empty.
  std::vector<std::pair<std::string, std::string>> namespaceLabels;  ///< Which it gives to that.

  // Of a HelmRelease.
  HelmAction install = {.crds = CrdPolicy::create};
  HelmAction upgrade;
  std::string installation;                ///< When this changes, Flux uninstalls the release and installs it anew.
  std::optional<Remediation> remediation;  ///< Nothing if Flux does not wait for the pods.

  // Of an Application.
  bool replaces = false;
  bool allowsEmpty = true;  ///< It prunes even if no object is left.
  bool respectsIgnored = false;
  std::vector<IgnoredFields> ignored;
};

}  // namespace preroll
