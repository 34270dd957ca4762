#include "support/format.h"
#include "support/text.h"
#include "validate/server_rules.h"
#include "validate/update/update.h"

namespace preroll::validate {
namespace {

// Server-side, the alias stays because nobody owns it; client-side, because no manifest named it.
void checkServiceAccount(const Update& update, PathLiteral podSpec) {
  const Field written = update.written(podSpec);
  const std::string_view kept = fieldAt(*update.after.root, podSpec)["serviceAccountName"].string("default");
  if (kept == "default" || !written["serviceAccountName"].string().empty() || written["serviceAccount"]) return;
  update.findings.report(
      RuleId::keptByApply, written["serviceAccountName"],
      fmt::format("the pods keep the service account {}, which the manifest does not name", quote(kept)),
      "set serviceAccountName: default; the server restores a dropped name from its old alias");
}

/// A valid manifest can merge with what the cluster holds into an invalid object.
void checkMergedObject(const Update& update) {
  Diagnostics faults;
  Findings ofMerged(update.after, faults);
  checkServerRules(update.server, ofMerged);
  if (!ofMerged.hasErrors()) return;

  // What was wrong before is not this apply's doing, and the server lets much of it pass.
  Diagnostics oldFaults;
  Findings ofOld(update.before, oldFaults);
  checkServerRules(update.server, ofOld);
  if (ofOld.hasErrors()) return;
  for (const Diagnostic& fault : faults) {
    if (fault.severity != Severity::error) continue;
    // The server clears the fields of a Service's old type by itself.
    if (update.after.kind == "Service" && fault.rule != RuleId::duplicateEntry) continue;
    const bool ofStrategy =
        fault.field.isWithin("spec.strategy"_path) || fault.field.isWithin("spec.updateStrategy"_path);
    update.findings.report(RuleId::invalidAfterMerge, update.written(fault.field),
                           "the apply keeps fields that the manifest does not name, and then " + fault.message,
                           ofStrategy
                               ? "make this change once with client-side `kubectl apply`, or with `kubectl patch`"
                               : "set the field that stays to null, or use `kubectl replace`");
  }
}

}  // namespace

void checkMerge(const Update& update) {
  const bool isCronJob = update.after.is("batch", "CronJob");
  const bool hasTemplate = update.after.group == "apps" || isCronJob;
  if (update.findings.hasErrors()) return;
  if (hasTemplate)
    checkServiceAccount(update, isCronJob ? "spec.jobTemplate.spec.template.spec"_path : "spec.template.spec"_path);
  if (hasTemplate || update.after.is("", "Service")) checkMergedObject(update);
}

}  // namespace preroll::validate
