#include "engine/analysis.h"

#include <map>

#include "api/schema.h"
#include "engine/admission.h"
#include "plan/planner.h"
#include "rules/gates/gates.h"
#include "rules/gates/unplanned.h"
#include "rules/rules.h"
#include "support/parallel.h"

namespace preroll::engine {

namespace {

constexpr std::size_t plansPerTask = 256;

plan::Options optionsFor(const TargetChange& change, const config::Settings& settings) {
  plan::Options options = settings.plan;
  if (const auto declared = change.after.declared) {
    options.server.version = settings.overrides[*declared].version.value_or(options.server.version);
  }
  // An old side that did not render says nothing of what runs, so its workloads are not called new.
  if (!change.before.complete && change.before.objects.empty()) options.hasOldSide = false;
  return options;
}

/// The stages for one target. Each reads what the earlier ones made, and changes none of it.
class TargetAnalysis {
 public:
  TargetAnalysis(const TargetChange& change, const config::Settings& settings, const validate::CustomSchemas& schemas)
      : change_(change),
        options_(optionsFor(change, settings)),
        gates_(settings.gatesOf(change.after.declared)),
        applier_(appliers::applierFor(options_.server.applyMode)),
        pairs_(applier_.sequence(change)),
        before_(change.before, cluster::entriesFor(change.before), options_.sizes()),
        admission_(options_.undo ? admitUnasked(change.after, before_, pairs_)
                                 : admit(change.after, before_, pairs_, applier_, options_.server, schemas)),
        after_(change.after, std::move(admission_.entries), options_.sizes()),
        planner_(before_, after_, options_) {}

  Analysis run(config::Command command) {
    std::vector<const plan::Plan*> planOf(after_.entries().size());
    if (command == config::Command::plan) {
      const std::vector<std::size_t> planned = planWorkloads();
      for (std::size_t at = 0; at < planned.size(); ++at) planOf[planned[at]] = &result_.plans[at];
      if (gates_.any()) checkUnrecognisedWorkloads();
    }
    if (!options_.undo) rules::check(before_, after_, planOf, options_, result_.diagnostics);

    for (Diagnostics& findings : admission_.findings) append(result_.diagnostics, std::move(findings));
    if (change_.after.rendered) {
      for (Diagnostic& finding : result_.diagnostics) finding.target = change_.after.name;
    }
    return std::move(result_);
  }

 private:
  /// An object is not called gone when it may be in a part that could not be read, and an undo removes nothing.
  std::vector<const Object*> goneWorkloads() const {
    std::vector<const Object*> gone;
    if (!change_.after.complete || options_.undo) return gone;
    for (const appliers::Pair& pair : pairs_) {
      if (pair.after == nullptr && plan::Planner::covers(*pair.before)) gone.push_back(pair.before);
    }
    return gone;
  }

  /// Gives the entry of each plan, by its index. The plans of workloads that are gone follow those.
  std::vector<std::size_t> planWorkloads() {
    const std::span<const cluster::Entry> entries = after_.entries();
    std::vector<std::size_t> planned;
    for (std::size_t at = 0; at < entries.size(); ++at) {
      if (plan::Planner::covers(*entries[at].manifest)) planned.push_back(at);
    }
    std::vector<plan::Plan>& plans = result_.plans;
    plans.resize(planned.size());
    const auto planOne = [&](std::size_t at) {
      const cluster::Entry& entry = entries[planned[at]];
      entry.prefetch();
      if (entry.before != nullptr) entry.before->prefetch();
      plans[at] = planner_.plan(entry, admission_.findings[planned[at]]);
      plans[at].target = change_.after.name;
      checkGates(entry, plans[at], admission_.findings[planned[at]]);
    };
    parallelFor(plans.size(), planOne, plansPerTask);
    for (const Object* gone : goneWorkloads()) {
      plans.push_back(planner_.planRemoval(*gone));
      plans.back().target = change_.before.name.empty() ? change_.after.name : change_.before.name;
    }
    return planned;
  }

  /// `findings` are those of the entry so far.
  void checkGates(const cluster::Entry& entry, const plan::Plan& plan, Diagnostics& findings) const {
    Diagnostics found;
    if (entry.rejected) {
      if (gates_.any()) rules::checkGatesOfRejected(entry, findings, planner_.planIfAccepted(entry), gates_, found);
    } else if (!rules::checkUnknownSettings(entry, gates_, found)) {
      rules::checkGates(*entry.manifest, plan, gates_, found);
    }
    append(findings, std::move(found));
  }

  /// A slip in a workload's kind, apiVersion or name key leaves a refused stranger in its place.
  void checkUnrecognisedWorkloads() {
    std::map<std::string_view, const Object*> byName;
    for (const Object* gone : goneWorkloads()) {
      byName.emplace(gone->name, gone);
      byName.emplace("", gone);
    }
    for (std::size_t at = 0; at < after_.entries().size(); ++at) {
      const cluster::Entry& entry = after_.entries()[at];
      if (!entry.rejected || entry.before != nullptr) continue;
      const Object& manifest = *entry.manifest;
      const auto gone = byName.find(manifest.name);
      if (gone != byName.end() || (manifest.group == "apps" && api::findKind(manifest) == nullptr)) {
        rules::reportUnrecognised(entry, admission_.findings[at], gone != byName.end() ? gone->second : nullptr,
                                  result_.diagnostics);
      }
    }
  }

  const TargetChange& change_;
  const plan::Options options_;
  const plan::Gates gates_;
  const appliers::Applier& applier_;
  const std::vector<appliers::Pair> pairs_;
  const cluster::View before_;
  Admission admission_;
  const cluster::View after_;
  const plan::Planner planner_;
  Analysis result_;
};

}  // namespace

Analysis analyse(const TargetChange& change, const config::Settings& settings, const validate::CustomSchemas& schemas) {
  return TargetAnalysis(change, settings, schemas).run(settings.command);
}

}  // namespace preroll::engine
