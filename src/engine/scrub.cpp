#include "engine/scrub.h"

#include <algorithm>
#include <ranges>

#include "support/text.h"

namespace preroll::engine {

void scrub(report::Report& report, const std::set<std::string>& secrets) {
  if (secrets.empty()) return;
  const auto hide = [&](std::string& text) {
    // Anything shorter is in every text by chance. A value goes before one that it starts with.
    constexpr std::size_t shortest = 4;
    for (const std::string& secret : secrets | std::views::reverse) {
      if (secret.size() >= shortest) replaceAll(text, secret, "…");
    }
  };
  const auto hidePath = [&](FieldPath& path) {
    std::string text = path.text();
    hide(text);
    if (text != path.text()) path = {};
  };
  const auto hideSubject = [&](auto& item) {
    for (std::string* text : {&item.target, &item.object.ns, &item.object.name}) hide(*text);
  };
  const auto hideCauses = [&](std::vector<plan::Cause>& causes) {
    for (plan::Cause& cause : causes) {
      hide(cause.label);
      hidePath(cause.field);
    }
  };
  for (Diagnostic& finding : report.diagnostics) {
    hideSubject(finding);
    hide(finding.message);
    hide(finding.help);
    hidePath(finding.field);
  }
  for (plan::Plan& plan : report.plans) {
    hideSubject(plan);
    hide(plan.cluster);
    hideCauses(plan.change.causes);
    plan::Forecast& forecast = plan.forecast;
    for (plan::RevisionRow& row : forecast.revisions) {
      hide(row.images);
      hide(row.changeCause);
    }
    hide(forecast.blockingPod);
    hide(forecast.podBlockingRevert);
    if (forecast.stall) hide(forecast.stall->reason);
    if (forecast.mayStall) hide(forecast.mayStall->condition);
    if (forecast.mayStall && forecast.mayStall->stall) hide(forecast.mayStall->stall->reason);
    if (forecast.fix) hide(forecast.fix->edit);
    if (plan.change.reloadedBy) hide(plan.change.reloadedBy->name);
  }
  for (plan::ObjectChange& change : report.changes ? std::span(*report.changes) : std::span<plan::ObjectChange>()) {
    hideSubject(change);
    hide(change.cluster);
    hideCauses(change.fields);
    hide(change.meaning);
  }
  std::ranges::for_each(report.failures, hide);
  for (report::SkippedFile& skipped : report.skipped) hide(skipped.path);
}

}  // namespace preroll::engine
