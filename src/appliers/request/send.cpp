#include "appliers/request/send.h"

#include <algorithm>

#include "api/schema.h"
#include "api/stored.h"
#include "appliers/ignored_fields.h"
#include "appliers/request/client_side.h"
#include "appliers/request/server_side.h"
#include "manifest/edit.h"

namespace preroll::appliers {
namespace {

bool isError(const Diagnostic& finding) { return finding.severity == Severity::error; }

/// Sends one step. Each request has findings of its own, since a refused update may be followed by a create.
class Sender {
 public:
  Sender(const Step& step, const api::Server& server, const validate::CustomSchemas& schemas, Arena& arena)
      : step_(step),
        server_(server.reachedBy(step.method->mode)),
        schemas_(schemas),
        arena_(arena),
        manifest_(named(*step.after)),
        outcome_{.handling = handlingOf(step)} {}

  Outcome run(Diagnostics& sink) {
    const bool merges = step_.exists && step_.isSent() && step_.operation != Operation::recreate;
    if (merges) update();
    if (merges && outcome_.refused && step_.operation == Operation::force) {
      found_.clear();
      outcome_.handling = handlingOf(step_);
      outcome_.handling.fate = api::Fate::recreated;
      create();
    } else if (!merges) {
      create();
    }
    if (!step_.isSent()) leaveAsItIs();
    if (outcome_.refused && mayHaveExpired()) excuse("; this passes only if the old Job has expired by then");
    for (const Objection& objection : step_.objections) raise(objection);
    append(sink, std::move(found_));
    return outcome_;
  }

 private:
  /// The manifest with a name such as the server or the applier would make up.
  Object named(const Object& manifest) const {
    const std::string_view prefix =
        step_.generatesName && manifest.name.empty() ? manifest["metadata"]["generateName"].string() : "";
    if (prefix.empty()) return manifest;
    constexpr std::size_t longestPrefix = 58;
    return withValue(manifest, {"metadata", "name"},
                     stringNode(std::string(prefix.substr(0, longestPrefix)) + "xxxxx", arena_), arena_);
  }

  Object asStored(const Object& old) const {
    return api::findKind(old) != nullptr ? api::asStored(old, server_, arena_) : old;
  }

  void update() {
    // Most objects of a large change are as they were.
    if (sameValue(*step_.before->root, *manifest_.root)) return ask({{.existing = step_.before, .body = manifest_}});
    Step sent = step_;
    const Object body = withOldValues(*step_.after, *step_.before, step_.ignored, arena_);
    sent.after = &body;
    const Request request = mergeRequest(step_.ignored.empty() ? step_ : sent, server_, arena_);
    ask(request);
    outcome_.handling.was = request.patches ? request.patches->root : step_.before->root;
    outcome_.handling.becomes = api::findKind(manifest_) != nullptr ? outcome_.stored.root : request.body.root;
  }

  void create() {
    ask({{.body = manifest_}});
    // A live object holds much that the server added, and that a new one will get again.
    const Object* old = step_.recorded != nullptr ? step_.recorded : step_.before;
    if (old == nullptr || api::isLive(*old)) return;
    outcome_.handling.was = asStored(*old).root;
    outcome_.handling.becomes = api::findKind(manifest_) != nullptr ? outcome_.stored.root : manifest_.root;
  }

  void ask(const Request& request) {
    const Method& method = *step_.method;
    Findings findings(manifest_, found_);
    if (!method.refusesUnknownFields) findings.tolerate(RuleId::unknownField);
    const validate::Verdict verdict = validate::answer(request, server_, schemas_, arena_, findings);
    if (verdict.isServed) {
      if (method.keepsLastApplied) checkAnnotationSize(findings);
      for (const LostItem& item : request.lost) reportLost(item, findings);
      if (method.mode == api::ApplyMode::serverSide) reviewServerSide(request, method, findings);
    }
    for (Diagnostic& finding : found_) {
      if (finding.rule == RuleId::unknownField && !isError(finding)) finding.message += ", which the server drops";
    }
    outcome_.stored = verdict.stored;
    outcome_.refused = findings.hasErrors();
  }

  void leaveAsItIs() {
    if (outcome_.refused) excuse("; it is not sent now, but fails once it is");
    if (step_.exists) outcome_.stored = asStored(*step_.before);
  }

  /// Charts give a Job a short life so that the next release can change it.
  bool mayHaveExpired() const {
    const auto isAboutOld = [](const Diagnostic& finding) {
      return !isError(finding) || finding.rule == RuleId::immutableField;
    };
    const ApplierName applier = step_.method->applier;
    const bool isKubectl = applier == ApplierName::kubectl || applier == ApplierName::kubectlServerSide;
    return step_.exists && !isKubectl && step_.before->is("batch", "Job") && !api::isLive(*step_.before) &&
           (*step_.before)["spec"]["ttlSecondsAfterFinished"] && std::ranges::all_of(found_, isAboutOld);
  }

  /// Makes warnings of the errors so far.
  void excuse(std::string_view why) {
    for (Diagnostic& finding : found_) {
      if (!isError(finding)) continue;
      finding.severity = Severity::warning;
      finding.message += why;
    }
    outcome_.refused = false;
  }

  void raise(const Objection& objection) {
    Findings findings(*step_.after, found_);
    if (!objection.isCertain) findings.tolerate(objection.rule);
    findings.report(objection.rule, objection.field, objection.message, objection.help);
    outcome_.refused = outcome_.refused || findings.hasErrors();
  }

  const Step& step_;
  const api::Server server_;
  const validate::CustomSchemas& schemas_;
  Arena& arena_;
  const Object manifest_;
  Outcome outcome_;
  Diagnostics found_;
};

api::Fate fateOf(const Step& step) {
  if (step.goesWithHolder || step.operation == Operation::prune) return api::Fate::deleted;
  if (step.operation == Operation::orphan) return api::Fate::orphaned;
  if (step.operation == Operation::skip) return api::Fate::skipped;
  return step.operation == Operation::recreate && step.exists ? api::Fate::recreated : api::Fate::applied;
}

}  // namespace

Outcome send(const Step& step, const api::Server& server, const validate::CustomSchemas& schemas, Arena& arena,
             Diagnostics& sink) {
  return Sender(step, server, schemas, arena).run(sink);
}

api::Handling handlingOf(const Step& step) {
  return {.applier = step.method->applier,
          .mode = step.method->mode,
          .fate = fateOf(step),
          .phase = step.phase,
          .isHook = step.isHook,
          .isTransient = step.isTransient,
          .goesWithHolder = step.goesWithHolder,
          .isOfRelease = step.method->fieldManager.starts_with("helm"),
          .keepsReplicas = !step.ignored.empty() && coverReplicas(step.ignored)};
}

}  // namespace preroll::appliers
