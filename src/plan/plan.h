#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "diagnostics/diagnostic.h"
#include "manifest/delivery.h"
#include "model/vocabulary.h"

namespace preroll::plan {

using model::Action;
using model::Bounds;
using model::Budget;
using model::Count;
using model::Counts;
using model::Health;
using model::maxListedPods;
using model::Outcome;
using model::Progress;
using model::StrategyType;
using model::WorkloadKind;

enum class ChangeKind { create, rollout, scale, none, remove, rejected };

struct Step {
  Action action = Action::scale;
  Count revision = 0;
  Count from = 0;  ///< With `to`, a ReplicaSet's size in a scale step.
  Count to = 0;
  std::optional<Count> ordinal;
  Counts totals;       ///< After the step.
  Count updated = 0;   ///< Pods of the wanted template, after the step.
  bool isNew = false;  ///< Whether the step is about the wanted template.
};

/// A field that differs. It has neither value if they are secret, or made anew on each render.
struct Cause {
  FieldPath field;
  std::string label;
  std::optional<std::string> from;
  std::optional<std::string> to;
  bool isVolatile = false;           ///< Every upgrade of its chart gives it another value.
  std::optional<Location> location;  ///< Where the new value is written, in a target that Flux or Argo CD delivers.
};

struct Strategy {
  StrategyType type = StrategyType::rollingUpdate;
  Count maxSurge = 0;  ///< In pods, as the controller resolves them.
  Count maxUnavailable = 0;
  Budget writtenSurge;
  Budget writtenUnavailable;
  Count partition = 0;
  bool parallel = false;
};

/// In seconds, if every pod takes as long as `startup` to become ready and uses all its grace period.
struct Timing {
  Count startup = 0;
  Count minReady = 0;
  Count grace = 0;
  Count total = 0;      ///< Until the controller is done.
  Count untilGone = 0;  ///< Until the last old pod has terminated too.
  /// When a Deployment would report ProgressDeadlineExceeded if no new pod became ready.
  std::optional<Count> deadline;
  bool missesDeadline = false;  ///< It reports that even though they do.
};

/// At the pace of Timing, with terminating pods. Requests are those above the greater of before and after.
struct Capacity {
  Count peakPods = 0;
  Count extraMilliCpu = 0;
  Count extraMemoryBytes = 0;
};

/// The same rollout at each size that an autoscaler may choose.
struct AutoscaledRange {
  Count minReplicas = 0;
  Count maxReplicas = 0;
  Counts fewest;       ///< The fewest pods available, and the replicas at which that is.
  Counts lowestShare;  ///< The same for the smallest fraction.
};

struct Conditions {
  bool available = false;
  Progress progressing = Progress::none;
};

/// A ReplicaSet or a ControllerRevision.
struct RevisionRow {
  Count number = 0;
  std::string name;  ///< Only if the old state gave one.
  Counts counts;
  std::string images;
  std::string changeCause;
};

/// Neighbouring pods of a StatefulSet that are alike.
struct PodRow {
  Count firstOrdinal = 0;
  Count count = 0;
  Count revision = 0;
  Health health = Health::waiting;
};

/// One step of a scenario, and the cluster after it.
struct Scene {
  std::string title;
  std::string remark;  ///< Why nothing happened, or what the workload waits for.
  bool refused = false;
  std::size_t endStep = 0;  ///< Its steps are those of the plan from the previous scene's end up to here.
  Count replicas = 0;
  Count updated = 0;
  Counts totals;
  std::optional<Conditions> conditions;
  std::vector<RevisionRow> revisions;
  std::vector<PodRow> pods;
};

/// "45s", "10m", "1h2m3s".
std::string durationText(Count seconds);

/// What is asked of the controller.
struct Change {
  ChangeKind kind = ChangeKind::none;
  bool hypothetical = false;    ///< There is no old side: this is what any template change would do.
  std::optional<Count> undoTo;  ///< The revision that a rollback restores, by its number before.
  Count replicasBefore = 0;     ///< Nodes, for a DaemonSet.
  Count replicas = 0;
  Count autoscalerMinimum = 0;  ///< What an autoscaler brings `replicas` back up to; 0 without one.
  Strategy strategy;
  std::vector<Cause> causes;
  std::optional<ObjectName> reloadedBy;  ///< The ConfigMap or Secret whose change makes Reloader restart the pods.
  bool isDeleted = false;                ///< The applier deletes it. In a rollout, it is then made anew.
  bool editsObject = false;              ///< Some field of the workload changes, whether or not its pods notice.
  bool isRefusedAsBefore = false;        ///< It is rejected, and the old side has it just as it is.
};

/// A rollout that the cluster had not finished before this change.
struct UnderWay {
  Count updated = 0;  ///< Pods of the template that it was rolling out.
  Count pods = 0;
  bool isFailing = false;  ///< It is past its deadline, or some of those pods crash or cannot pull their image.
};

/// What the inputs left open, and was taken for granted.
struct Assumptions {
  struct AutoscalerMinimum {
    Count replicas = 0;
    std::string_view key;  ///< The autoscaler's field that says so.
  };
  struct Startup {
    Count seconds = 0;
    bool fromProbes = false;
  };
  struct Cluster {
    Count nodes = 0;
    Count otherPods = 0;
    bool ownPodsMayBeAnywhere = false;
    bool ownPodsAreFromFile = false;  ///< They run where --cluster has them.
    bool hasOtherWorkloads = false;   ///< Each of those is placed by itself.
    bool affinityIsMet = false;       ///< The pods that it must be near are not known.
  };

  std::optional<Count> nodes;
  std::optional<AutoscalerMinimum> autoscalerMinimum;
  std::optional<Count> replicasInCluster;  ///< The manifest leaves the count open, and the cluster has so many pods.
  bool manifestOverridesReplicas =
      false;                         ///< The user gave a count, and nothing can make it differ from the manifest's.
  std::optional<Count> runningPods;  ///< No more than these of the old replicas can be placed.
  bool podsFromStatus = false;       ///< The pods themselves are not in the old state.
  Count failingPods = 0;             ///< These never recover.
  bool revertedPodsFail = false;     ///< Nor do the unready pods of the revision that a revert leaves.
  bool isFirstUpgrade = false;       ///< Of a chart with `lookup`, whose checksums may settle only with that upgrade.
  std::optional<Startup> startup;
  std::optional<Cluster> cluster;  ///< Present if its pods were placed on the cluster's nodes.
  bool ignoresNodes = false;  ///< Nodes are known, but the user's count or the workload's status does not fit them.
};

/// What keeps a pod from starting.
enum class LimitKind {
  claim,
  nodes,       ///< Its own pods cannot share a node or a zone.
  daemonNode,  ///< The same for a DaemonSet's old and new pod.
  scheduler,   ///< Any other of the scheduler's filters.
  quota,
  admission
};

struct Stall {
  std::string reason;              ///< Finishes "It stalls because ...".
  std::optional<LimitKind> limit;  ///< Absent if the cause is in the workload itself.
  Count step = 0;                  ///< The number of the controller's last act; 0 if there is none, or none is listed.
  Count available = 0;
};

/// A stall that depends on what preroll cannot know.
struct PossibleStall {
  std::string condition;       ///< "if the first new pod lands on node-2", or "unless a Job ends".
  std::optional<Stall> stall;  ///< Absent if none was found, and there are too many choices to rule one out.

  /// As a sentence without its capital and full stop.
  std::string text(Count replicas) const;
};

/// An edit with which the model completes.
struct Fix {
  std::string edit;  ///< "set maxUnavailable to 1".
  Count minAvailable = 0;

  /// The edit and what it costs.
  std::string text(Count replicas) const;
};

/// "with 2 of 3 pods available at step 3, because ...".
std::string stallAsText(const Stall& stall, Count replicas);

/// What the controller makes of a change.
struct Forecast {
  Outcome outcome = Outcome::complete;
  bool acts = false;  ///< Some pod comes, goes or becomes available.

  Counts start;
  Count outdatedAtStart = 0;  ///< Pods of other templates than the wanted one.
  std::vector<Step> steps;
  bool stepsOmitted = false;  ///< There are more than maxListedPods.
  Bounds bounds;

  Counts final;
  Count outdatedAtEnd = 0;
  std::vector<Count> history;
  std::vector<RevisionRow> revisions;    ///< At the end, if anything happens.
  std::optional<Conditions> conditions;  ///< A Deployment's, at the end.
  std::optional<Stall> stall;
  std::optional<PossibleStall> mayStall;  ///< The rest then tells of a way in which it completes.
  std::optional<Fix> fix;                 ///< For either.
  Counts ifNewPodsFail;

  /// StatefulSet pods that must be deleted by hand: for this change to go on if the pod never becomes ready, and for
  /// a revert to take effect if the new pods fail.
  std::string blockingPod;
  std::string podBlockingRevert;

  std::optional<Timing> timing;
  std::optional<Capacity> capacity;
  std::optional<AutoscaledRange> autoscaled;
};

/// What one change does to one workload.
struct Plan {
  std::string target;
  std::string cluster;  ///< Only under a root of Flux or Argo CD.
  Location location;
  ObjectName object;
  WorkloadKind kind = WorkloadKind::deployment;
  ApplierName applier = ApplierName::kubectl;
  std::optional<UnderWay> underWay;
  std::optional<Remediation> remediation;  ///< Of a HelmRelease.
  Change change;
  Assumptions assumptions;
  Forecast forecast;          ///< Empty for a workload that is gone or rejected.
  std::vector<Scene> scenes;  ///< Only from simulate.
};

}  // namespace preroll::plan
