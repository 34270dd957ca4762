#include "engine/admission.h"

#include "admission/quota_use.h"
#include "appliers/request/send.h"
#include "support/parallel.h"
#include "validate/validate.h"

namespace preroll::engine {
namespace {

bool isUnchanged(const appliers::Step& step, const api::Handling& handling) {
  return step.exists && handling.fate == api::Fate::applied &&
         (handling.was == nullptr || sameValue(*handling.was, *handling.becomes));
}

void excuse(Severity& severity, std::string& message, std::string_view why) {
  if (severity != Severity::error) return;
  severity = Severity::warning;
  message += why;
}

/// The admission of one target's requests.
class TargetAdmission {
 public:
  TargetAdmission(const Target& after, std::span<const appliers::Step> steps, const admission::Admitter& admitter,
                  const validate::CustomSchemas& schemas, Answers& answers)
      : after_(after),
        steps_(steps),
        admitter_(admitter),
        schemas_(schemas),
        answers_(answers),
        admitted_(steps.size()),
        olds_(steps.size()) {
    // Flux applies a Kustomization again and again. A release or an Application is left alone until it changes.
    const auto changes = [&](const appliers::Step& step) {
      return step.isSent() && !step.isHook && !isUnchanged(step, entryOf(step).handling);
    };
    isApplied_ =
        !after.delivery || after.delivery->object.kind == "Kustomization" || std::ranges::any_of(steps, changes);
  }

  void admitSent(std::size_t index, Arena& arena) {
    const appliers::Step& step = steps_[index];
    cluster::Entry& entry = entryOf(step);
    Diagnostics& findings = answers_.findings[placeOf(step)];
    const auto isFirmError = [](const Diagnostic& one) {
      return one.severity == Severity::error && one.rule != RuleId::brokenSchemaRule;
    };
    if (std::ranges::any_of(findings, isFirmError)) return;

    admission::Request request{.object = *entry.object, .written = entry.manifest->root, .handling = &entry.handling};
    if (step.exists && entry.handling.fate != api::Fate::recreated) {
      request.operation = admission::Operation::update;
      request.old = &(olds_[index] = validate::asStored(*step.before, admitter_.server(), schemas_, arena));
    }
    admission::Answer answer = admitter_.answer(request, arena);
    if (entry.rejected && answer.mutator.empty()) return;
    for (Diagnostic& finding : findings) excuse(finding.severity, finding.message, answer.caveat());

    // A client-side apply sends nothing for an object that is as it was.
    const bool isSent =
        !isUnchanged(step, entry.handling) || (entry.handling.mode == api::ApplyMode::serverSide && isApplied_);
    for (admission::Objection& objection : answer.objections) {
      if (!isSent) excuse(objection.severity, objection.message, "; it is not sent now, but fails once it is");
      if (!answer.mutator.empty() && objection.rule != RuleId::unmetReference)
        excuse(objection.severity, objection.message, answer.caveat());
      admission::report(objection, *entry.manifest, objection.field, findings);
    }
    entry.rejected = answer.refusal() != nullptr;
    request.object = answer.admitted;
    if (!entry.rejected && !step.isHook) admitted_[index] = request;
  }

  void admitDeletion(const appliers::Step& step, Diagnostics& findings) const {
    Arena arena;
    const api::Handling handling = appliers::handlingOf(step);
    const Object old = validate::asStored(*step.before, admitter_.server(), schemas_, arena);
    const std::size_t known = findings.size();
    for (const admission::Objection& objection :
         admitter_.answer({admission::Operation::remove, old, nullptr, step.before->root, &handling}, arena).objections)
      admission::report(objection, *step.before, objection.field, findings);
    for (Diagnostic& finding : std::span(findings).subspan(known)) {
      if (finding.rule == RuleId::deniedByPolicy) finding.message = "for its deletion, " + finding.message;
    }
    setApplier(std::span(findings).subspan(known), handling.applier);
  }

  void chargeQuotas(bool hasOldSide) {
    std::vector<admission::Request> requests;
    std::vector<const appliers::Step*> senders;
    for (std::size_t index = 0; index < steps_.size(); ++index) {
      if (!admitted_[index]) continue;
      requests.push_back(*admitted_[index]);
      senders.push_back(&steps_[index]);
      // What is made anew was counted before.
      if (steps_[index].exists && requests.back().old == nullptr) requests.back().old = steps_[index].before;
    }
    for (const auto& [request, objection] : admission::chargeQuotas(requests, hasOldSide, admitter_)) {
      const appliers::Step& step = *senders[request];
      admission::report(objection, *step.after, objection.field, answers_.findings[placeOf(step)]);
      if (objection.severity == Severity::error) entryOf(step).rejected = true;
    }
  }

 private:
  std::size_t placeOf(const appliers::Step& step) const {
    return static_cast<std::size_t>(step.after - after_.objects.data());
  }
  cluster::Entry& entryOf(const appliers::Step& step) const { return answers_.entries[placeOf(step)]; }

  const Target& after_;
  std::span<const appliers::Step> steps_;
  const admission::Admitter& admitter_;
  const validate::CustomSchemas& schemas_;
  Answers& answers_;
  std::vector<std::optional<admission::Request>> admitted_;  ///< One for each step, as is the next.
  std::vector<Object> olds_;
  bool isApplied_ = true;
};

}  // namespace

void admit(const Target& after, std::span<const appliers::Step> steps, bool hasOldSide,
           const admission::Admitter& admitter, const validate::CustomSchemas& schemas, Answers& answers,
           Diagnostics& ofDeleted) {
  if (admitter.isIdle()) return;
  TargetAdmission target(after, steps, admitter, schemas, answers);
  const auto admitOne = [&](std::size_t index) {
    if (steps[index].isSent()) target.admitSent(index, answers.arenas[index / requestsPerTask]);
  };
  parallelFor(steps.size(), admitOne, requestsPerTask);
  target.chargeQuotas(hasOldSide);
  for (const appliers::Step& step : steps) {
    if (step.operation == appliers::Operation::prune) target.admitDeletion(step, ofDeleted);
  }
}

}  // namespace preroll::engine
