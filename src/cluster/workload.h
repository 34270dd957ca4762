#pragma once

#include <array>
#include <limits>
#include <optional>
#include <vector>

#include "api/owners.h"
#include "cluster/place.h"
#include "manifest/object.h"
#include "model/vocabulary.h"

namespace preroll::cluster {

using model::Count;
using model::WorkloadKind;

/// How many objects a thread takes at a time.
inline constexpr std::size_t objectsPerTask = 512;

inline constexpr Count assumedNodes = 3;
inline constexpr Count largestCount = std::numeric_limits<std::int32_t>::max();

/// What the user says of the cluster, where manifests cannot.
struct Sizes {
  std::optional<Count> replicas;  ///< How many pods run now.
  std::optional<Count> nodes;
};

struct Entry;
struct PodGroup;
struct Selection;

/// The first two budgets that select some pods, in the order of the target. The rest of it is null.
using FirstBudgets = std::array<const Selection*, 2>;

/// Anything that makes pods: the four kinds that are planned, and also Pods, Jobs and custom resources with a template.
struct Workload {
  const Entry* entry = nullptr;
  const Object* object = nullptr;  ///< The entry's.
  Place place;
  std::optional<WorkloadKind> kind;  ///< Only for the kinds that are planned.
  bool custom = false;
  bool superseded = false;  ///< A later definition replaces it, so it is only checked on its own.
  const Node* podTemplate = nullptr;
  Count replicas = 0;  ///< At rest. Nodes, for a DaemonSet; 0 where the input does not tell.

  const PodGroup* selected = nullptr;  ///< What its own selector selects.
  std::vector<const Entry*> services;  ///< The first few that select its pods.
  const Selection* budget = nullptr;   ///< Of the budgets that select its pods, the one that allows least.
  FirstBudgets budgets = {};
  const Entry* reloadedBy = nullptr;  ///< A ConfigMap or Secret that changes, so that Reloader restarts the pods.

  Field spec() const { return (*object)["spec"]; }
  Field pod() const { return Field(*podTemplate)["spec"]; }
  Field podMetadata() const { return Field(*podTemplate)["metadata"]; }
  Field labels() const { return podMetadata()["labels"]; }
};

/// Nothing for a kind that has no plan.
std::optional<WorkloadKind> workloadKindOf(const Object& object);

/// An integer field, held to what the API can store and not negative.
Count countOf(const Field& field, Count fallback = 0);

/// How many pods a workload is taken to run, and on whose word.
struct Replicas {
  enum class Source { manifest, user, autoscaler, fallback };
  Count count = 0;
  Source source = Source::manifest;
};

/// For a workload that was not read from a cluster. `autoscaler` may be null.
Replicas assumedReplicas(const Object& manifest, const api::Autoscaler* autoscaler, const Sizes& sizes);

}  // namespace preroll::cluster
