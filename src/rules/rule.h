#pragma once

#include <string>

#include "admission/pods.h"
#include "cluster/nodes/separation.h"
#include "manifest/findings.h"
#include "rules/alternatives.h"
#include "rules/names.h"
#include "rules/workload.h"
#include "support/format.h"
#include "support/text.h"

// What the file of a rule includes. A rule is a function of a Workload, a Selection or an Entry, listed in rules.cpp:
//
//   void name(const Workload& workload, const Context& context, Warnings& warnings);
//
// Rules read objects as the server stores them, and change nothing. They run on several threads, an object at a time.
namespace preroll::rules {

using cluster::Entry;
using cluster::Selection;

class Changes;
struct Reference;

struct Context {
  const cluster::View& view;
  const admission::Pods& pods;
  const Changes& changes;
  const Names& names;
  const plan::Options& options;
};

/// Collects the warnings about one object.
class Warnings {
 public:
  Warnings(const Entry& entry, Diagnostics& sink) : entry_(entry), sink_(sink), findings_(*entry.manifest, sink) {}

  /// The field may be the stored object's or the manifest's. The finding points into the manifest either way.
  void report(RuleId rule, const Field& field, std::string message, std::string help) {
    findings_.report(rule, entry_.written(field), std::move(message), std::move(help));
  }
  void relay(const admission::Objection& objection) {
    admission::report(objection, *entry_.manifest, entry_.written(objection.field), sink_);
  }

 private:
  const Entry& entry_;
  Diagnostics& sink_;
  Findings findings_;
};

/// `Service "web"`.
std::string nameOf(const Object& object);

/// `deploy/web.yaml:4`.
std::string lineOf(const Entry& entry, const Field& field);

/// "4 pods", or just "pods" for a DaemonSet, whose count is assumed.
std::string podsOf(const cluster::Workload& workload, std::int64_t count);

inline constexpr std::size_t maxSuggestionCandidates = 64;

/// Help for a name that does not exist: the one that it is a slip for, or the few there are, before `otherwise`.
std::string suggestFrom(std::string_view name, std::span<const std::string_view> existing, std::string_view otherwise);

/// Whether the target, the rest of its cluster or an operator may supply what `user` names in its own namespace.
bool isProvided(const Reference& reference, const Entry& user, const Context& context);

/// Why no old pod of a workload that must surge goes first: "with 1 replica, maxUnavailable 25% rounds to 0".
std::string whyNoPodGoesFirst(const Workload& workload);

/// How many nodes the workload's pods may use, or values of another topology key, if that is known.
std::optional<std::int64_t> domainsFor(const Workload& workload, const Context& context, std::string_view topologyKey);

/// The plan's fix if it has one. `usual` is for a workload whose plan does not stall.
std::string helpForStall(const Workload& workload, std::string usual);

/// Where to report a separation: at its field, or at the template if only the old pods have that.
Field separatingField(const Workload& workload, const cluster::Separation& separation);

}  // namespace preroll::rules
