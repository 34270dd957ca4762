#include "engine/analysis.h"

#include <map>

#include "api/schema.h"
#include "appliers/sequence.h"
#include "engine/admission.h"
#include "plan/changes.h"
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
  if (change.after.isTrial) options.hasOldSide = false;
  return options;
}

/// In a chart that was rendered without some of its values, any fault may be for want of those.
void doubt(Diagnostic& finding) {
  if (finding.severity != Severity::error || finding.rule == RuleId::brokenGate ||
      finding.rule == RuleId::unplannedChange)
    return;
  finding.severity = Severity::warning;
  finding.message += "; this may pass with the values that only the cluster has";
}

/// The stages for one target. Each reads what the earlier ones made, and changes none of it.
class TargetAnalysis {
 public:
  TargetAnalysis(const TargetChange& change, const cluster::Surroundings& surroundings,
                 const config::Settings& settings, const validate::CustomSchemas& schemas,
                 const validate::CustomSchemas& givenSchemas)
      : change_(change),
        options_(optionsFor(change, settings)),
        gates_(settings.gatesOf(change.after.declared)),
        steps_(appliers::stepsFor(change, options_.hasOldSide, givenSchemas)),
        before_(change.before, options_.undo ? cluster::entriesFor(change.before) : oldEntries(change.before, steps_),
                options_.sizes()),
        admitter_(surroundings, options_.server, schemas),
        answers_(ask(schemas)),
        after_(change.after, std::move(answers_.entries), options_.sizes()),
        pods_(admitter_, knowsOldSide() ? &before_ : nullptr, after_),
        planner_(before_, after_, pods_, options_) {}

  Analysis run(config::Command command) {
    std::vector<const plan::Plan*> planOf(after_.entries().size());
    if (command == config::Command::plan && !change_.after.isTrial) {
      const std::vector<std::size_t> planned = planWorkloads();
      for (std::size_t at = 0; at < planned.size(); ++at) planOf[planned[at]] = &result_.plans[at];
      if (gates_.any()) checkUnrecognisedWorkloads();
      if (options_.hasOldSide && !options_.undo) listChanges();
    }
    if (!options_.undo) rules::check(before_, after_, pods_, planOf, options_, result_.diagnostics);

    for (std::size_t at = 0; at < answers_.findings.size(); ++at) {
      setApplier(answers_.findings[at], after_.entries()[at].handling.applier);
      append(result_.diagnostics, std::move(answers_.findings[at]));
    }
    const Target& target = change_.current();
    for (plan::Plan& plan : result_.plans) plan.cluster = target.cluster;
    for (plan::ObjectChange& change : result_.changes) change.cluster = target.cluster;
    for (Diagnostic& finding : result_.diagnostics) {
      if (target.rendered) finding.target = target.name;
      finding.declared = target.declared;
      if (target.delivery && target.delivery->isApproximate) doubt(finding);
    }
    return std::move(result_);
  }

 private:
  bool knowsOldSide() const { return options_.hasOldSide && change_.before.complete; }

  Answers ask(const validate::CustomSchemas& schemas) {
    if (options_.undo) return leaveUnasked(change_.after, before_, steps_);
    Answers answers = sendRequests(change_.after, before_, steps_, options_.server, schemas);
    admit(change_.after, steps_, knowsOldSide(), admitter_, schemas, answers, result_.diagnostics);
    return answers;
  }

  std::vector<const cluster::Entry*> goneWorkloads() const {
    std::vector<const cluster::Entry*> gone;
    for (const cluster::Entry& entry : before_.entries()) {
      const api::Fate fate = entry.handling.fate;
      if ((fate == api::Fate::deleted || fate == api::Fate::orphaned) && plan::Planner::covers(*entry.manifest))
        gone.push_back(&entry);
    }
    return gone;
  }

  void listChanges() {
    result_.changes = plan::listChanges(before_, after_);
    for (plan::ObjectChange& change : result_.changes) change.target = change_.after.name;
    for (std::size_t at = 0; at < after_.entries().size(); ++at)
      rules::checkUnmodelled(after_.entries()[at], after_, gates_, answers_.findings[at]);
  }

  /// Gives the entry of each plan, by its index. The plans of workloads that are gone follow those.
  std::vector<std::size_t> planWorkloads() {
    const std::span<const cluster::Entry> entries = after_.entries();
    std::vector<std::size_t> planned;
    for (std::size_t at = 0; at < entries.size(); ++at) {
      const bool staysAbsent = entries[at].handling.fate == api::Fate::skipped && entries[at].before == nullptr;
      if (plan::Planner::covers(*entries[at].manifest) && !staysAbsent) planned.push_back(at);
    }
    std::vector<plan::Plan>& plans = result_.plans;
    plans.resize(planned.size());
    const auto planOne = [&](std::size_t at) {
      const cluster::Entry& entry = entries[planned[at]];
      entry.prefetch();
      if (entry.before != nullptr) entry.before->prefetch();
      plans[at] = planner_.plan(entry, answers_.findings[planned[at]]);
      plans[at].target = change_.after.name;
      checkGates(entry, plans[at], answers_.findings[planned[at]]);
    };
    parallelFor(plans.size(), planOne, plansPerTask);
    for (const cluster::Entry* gone : goneWorkloads()) {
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
    for (const cluster::Entry* gone : goneWorkloads()) {
      byName.emplace(gone->manifest->name, gone->manifest);
      byName.emplace("", gone->manifest);
    }
    for (std::size_t at = 0; at < after_.entries().size(); ++at) {
      const cluster::Entry& entry = after_.entries()[at];
      if (!entry.rejected || entry.before != nullptr) continue;
      const Object& manifest = *entry.manifest;
      const auto gone = byName.find(manifest.name);
      if (gone != byName.end() || (manifest.group == "apps" && api::findKind(manifest) == nullptr)) {
        rules::reportUnrecognised(entry, answers_.findings[at], gone != byName.end() ? gone->second : nullptr,
                                  result_.diagnostics);
      }
    }
  }

  const TargetChange& change_;
  const plan::Options options_;
  const plan::Gates gates_;
  const std::vector<appliers::Step> steps_;
  const cluster::View before_;
  const admission::Admitter admitter_;
  Analysis result_;
  Answers answers_;
  const cluster::View after_;
  const admission::Pods pods_;
  const plan::Planner planner_;
};

}  // namespace

Analysis analyse(const TargetChange& change, const cluster::Surroundings& surroundings,
                 const config::Settings& settings, const validate::CustomSchemas& schemas,
                 const validate::CustomSchemas& givenSchemas) {
  return TargetAnalysis(change, surroundings, settings, schemas, givenSchemas).run(settings.command);
}

}  // namespace preroll::engine
