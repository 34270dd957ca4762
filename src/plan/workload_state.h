#pragma once

#include <string>
#include <variant>
#include <vector>

#include "api/stored.h"
#include "model/state.h"
#include "plan/plan.h"

namespace preroll::plan {

inline constexpr std::string_view changeCauseKey = "kubernetes.io/change-cause";

/// What is known of a revision besides what the model needs.
struct Template {
  Field tree;  ///< As stored. Absent for one known only from a status or a pod's label.
  std::string name = {};
  std::string changeCause = {};
};

/// Why kubectl would not do something.
struct Refusal {
  std::string message;
  std::string help;
};

/// A pod that exists, with its node.
struct LocatedPod {
  model::Pod pod;
  Count ordinal = -1;     ///< Only in a StatefulSet.
  std::string_view node;  ///< Empty while it is pending. A DaemonSet's pod has the one that it is meant for.
};

/// The number at the end of a StatefulSet's pod's name.
std::optional<Count> ordinalOf(const Object& pod);

/// One workload as the cluster holds it.
struct WorkloadState {
  Object stored;
  model::Spec spec;
  model::State state;
  std::vector<Template> templates;  ///< By model::TemplateId.
  bool isLive = false;              ///< The state was read from a cluster.
  std::vector<LocatedPod> located;  ///< Its pods, if they were read too.

  /// Holds `object`, with no pods yet.
  WorkloadState(const Object& object, const api::Server& server);

  Field podTemplate() const { return templates[spec.podTemplate].tree; }
  /// That template, or the wanted one where it is not known.
  Field treeOf(model::TemplateId id) const { return templates[id].tree ? templates[id].tree : podTemplate(); }
  /// The wanted template, and then the others that have pods or may get some.
  std::vector<model::TemplateId> templatesInUse() const;
  model::TemplateId add(Template added);
  /// Where two templates differ, as this kind's controller compares them.
  std::vector<api::Difference> differences(const Field& before, const Field& after) const;

  /// Replaces the stored object. A DaemonSet keeps its nodes.
  void store(const Object& object, const api::Server& server);

  /// The revision that `kubectl rollout undo` restores; 0 asks for the previous one.
  std::variant<model::Revision, Refusal> undoTarget(Count number) const;
  /// Stores that revision's template, and for a Deployment its change cause.
  void restore(model::TemplateId podTemplate, const api::Server& server, Arena& arena);

  /// Gives the wanted template's revision the change cause that the controller would copy to it.
  void copyChangeCause(bool revisionIsNew);

  std::vector<RevisionRow> rowsOf(const model::State& reached) const;
  std::optional<Conditions> conditionsOf(const model::State& reached) const;
  /// The name of the pod that must be deleted by hand, or nothing.
  std::string blockingPodOf(const model::Spec& wanted, const model::State& reached) const;
};

}  // namespace preroll::plan
