#pragma once

#include <string>

#include "manifest/findings.h"
#include "plan/planner.h"
#include "rules/index/index.h"
#include "support/format.h"
#include "support/text.h"

// What the file of a rule includes. A rule is a function of a Workload, a Selection or an Entry, listed in rules.cpp:
//
//   void name(const Workload& workload, const Context& context, Findings& findings);
//
// Rules run on several threads, an object at a time, and write only to that object's findings and plan.
namespace preroll::rules {

class Changes;
class Quotas;

struct Context {
  const Index& index;
  const Changes& changes;
  const Quotas& quotas;
  const plan::Options& options;
};

/// `Service "web"`.
std::string nameOf(const Object& object);

/// `deploy/web.yaml:4`.
std::string lineOf(const Object& object, const Field& field);

/// "4 pods", or just "pods" for a DaemonSet, whose count is assumed.
std::string podsOf(const Workload& workload, std::int64_t count);

inline constexpr std::size_t maxSuggestionCandidates = 64;

/// Help for a name that does not exist: the one that it is a slip for, or the few there are, before `otherwise`.
std::string suggestFrom(std::string_view name, std::span<const std::string_view> existing, std::string_view otherwise);

/// Why no old pod of a workload that must surge goes first: "with 1 replica, maxUnavailable 25% rounds to 0".
std::string whyNoPodGoesFirst(const Workload& workload);

/// Marks the workload's rollout, if one is planned and would otherwise run, as stuck at its first new pod.
void stall(const Workload& workload, std::string reason);

}  // namespace preroll::rules
