#pragma once

#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "manifest/delivery.h"
#include "manifest/object.h"
#include "manifest/pod_security_level.h"

namespace preroll {

namespace api {
class KnownCluster;
}

/// A chart as Helm installs it.
struct Release {
  std::string name;
  std::string ns;
  std::string storage;            ///< The namespace of Helm's record, if that is not `ns`.
  bool isNamed = false;           ///< The user gave the name. Otherwise it is a guess.
  std::string chartVersion = {};  ///< These two are empty if it was not rendered.
  std::string appVersion = {};
  std::int64_t revision = 1;
  std::size_t digest = 0;        ///< Of all that it was rendered from; 0 if it was not rendered.
  bool looksUp = false;          ///< The chart reads the cluster with `lookup`.
  bool mayTellUpgrade = false;   ///< The chart may render an upgrade otherwise than a first install.
  std::vector<Object> recorded;  ///< Of a release in a cluster: the manifests that Helm last applied, with its hooks.
  std::vector<Object> other;     ///< The same chart, one upgrade apart. It differs in what every upgrade changes.
  /// Nothing that it is rendered from has changed, so what only a first upgrade changes is taken to be past. The old
  /// side is then `other`, or this very render where that is empty.
  bool isSettled = false;

  /// Whether an upgrade of `earlier` leads to this. Under another name it is a second release, and the first one stays.
  bool continues(const Release& earlier) const {
    return ns == earlier.ns && (name == earlier.name || !isNamed || !earlier.isNamed);
  }
};

/// A ConfigMap or a Secret on both sides of a change.
struct ConfigChange {
  Object before;
  Object after;
};

/// What a change does in one cluster, so far as it reaches from one target into others.
struct ClusterChange {
  std::vector<Object> deletedHolders;  ///< Namespaces and CRDs.
  std::vector<ConfigChange> configs;
};

/// What is applied together: one overlay, one chart with its values, plain files, or what Flux or Argo CD delivers.
struct Target {
  std::string name;
  std::vector<Object> objects;
  /// The index, among the configuration's targets, of the one that it is or lies in.
  std::optional<std::size_t> declared;
  bool isPart = false;    ///< It only lies in that target, whose gates and version hold for it.
  bool rendered = false;  ///< Came from kustomize or helm.
  bool complete = true;   ///< False if it did not render, or a file did not parse: objects may be missing.
  ApplierChoice applier;
  std::shared_ptr<const Release> release;           ///< Only of a chart.
  std::shared_ptr<const api::KnownCluster> around;  ///< What --cluster and --live say is there already; may be null.
  std::shared_ptr<const Delivery> delivery;         ///< Only where an object of Flux or Argo CD defines the target.
  std::string cluster;                              ///< The same for all targets under one root; empty for any other.
  std::shared_ptr<const ClusterChange> nearby;      ///< May be null.
  PodSecurityLevel podSecurity = PodSecurityLevel::privileged;  ///< For a namespace that is not known to have a level.
  /// Nobody deploys it, so it is linted and never planned: a chart with one of its ci/ values, or an overlay that a
  /// root has let go of.
  bool isTrial = false;
  bool isGone = false;            ///< The new side has no such target, so nothing applies it any more.
  bool isDeleted = false;         ///< It is gone, and Flux or Argo CD deletes its objects.
  bool isOutsideRelease = false;  ///< Some of its objects have moved here from plain files or an overlay.
  bool isExcerpt = false;  ///< What a cluster holds of the new side. An object that only this has was not removed.
  std::set<std::string, std::less<>> unreadKinds;  ///< Of a cluster: objects of these kinds may be missing.

  /// Whether an object of that kind may be missing only because it could not be read.
  bool mayLack(std::string_view kind) const { return !complete || unreadKinds.contains(kind); }

  /// Whether it is a chart that Helm or Flux installs.
  bool isRelease() const { return release && applier.installsReleases(); }

  /// Whether it is plain files that were found together, which nothing says are applied together.
  bool isLoose() const { return !rendered && (!declared || isPart); }
};

/// A target before and after a change. One side has no objects if the whole target is new or gone.
struct TargetChange {
  Target before;
  Target after;

  /// The side whose settings hold: the new one, unless the target is gone.
  const Target& current() const { return after.isGone ? before : after; }
};

}  // namespace preroll
