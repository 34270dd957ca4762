#include <algorithm>

#include "support/format.h"
#include "support/text.h"
#include "validate/server/cron.h"
#include "validate/server/kinds.h"
#include "validate/server/labels.h"
#include "validate/server/metadata.h"
#include "validate/server/pod.h"

namespace preroll::validate::server {
namespace {

constexpr std::int64_t mostIndexes = 100'000;

void checkExitCodes(Checker& check, const Field& podSpec, const Field& codes) {
  check.oneOf(codes["operator"], {"In", "NotIn"}, Presence::required);
  if (const Field name = codes["containerName"])
    checkContainerIsDeclared(check, podSpec, name, name.string(), Aim::value);
  const Field values = codes["values"];
  check.require(values);
  check.maxItems(values, 255);
  check.uniqueItems(values, "exit code");
  for (const Field code : values.items()) {
    if (code.integer(0) == 0 && codes["operator"].string() == "In") {
      check.report(RuleId::outOfRange, code, "exit code 0 is a success, so operator In cannot list it", "remove it");
    }
  }
  if (!check.isSuspect(values) &&
      !std::ranges::is_sorted(values.items(), {}, [](const Field& code) { return code.integer(0); })) {
    check.report(RuleId::invalidValue, values, "the exit codes are not in order", "list them from lowest to highest");
  }
}

void checkFailurePolicy(Checker& check, const Field& spec, bool limitsEachIndex) {
  const Field podSpec = spec["template"]["spec"];
  if (podSpec["restartPolicy"].string() == "OnFailure") {
    check.report(RuleId::conflictingFields, podSpec["restartPolicy"],
                 "podFailurePolicy cannot be used with restartPolicy OnFailure", "write \"Never\"");
  }
  const Field rules = spec["podFailurePolicy"]["rules"];
  check.maxItems(rules, 20);
  for (const Field rule : rules.items()) {
    const Field action = rule["action"];
    check.oneOf(action, {"FailJob", "FailIndex", "Ignore", "Count"}, Presence::required);
    if (action.string() == "FailIndex" && !limitsEachIndex && !check.isSuspect(spec["backoffLimitPerIndex"])) {
      check.conflict(action, "to fail an index without backoffLimitPerIndex",
                     "set backoffLimitPerIndex, or use FailJob");
    }
    const Field trigger = check.exactlyOne(rule, {"onExitCodes", "onPodConditions"});
    if (trigger.key() == "onExitCodes") checkExitCodes(check, podSpec, trigger);
    check.maxItems(rule["onPodConditions"], 20);
    for (const Field condition : rule["onPodConditions"].items()) {
      check.text(condition["type"], formats::qualifiedName, Presence::required);
      check.oneOf(condition["status"], {"True", "False", "Unknown"});
    }
  }
}

/// How many indexes a list such as "1,3-5" names; nothing unless they rise and stay below `completions`.
std::optional<std::int64_t> countIndexes(std::string_view list, std::int64_t completions) {
  std::int64_t count = 0;
  std::int64_t previous = -1;
  const bool valid =
      list.empty() || allParts(list, ',', [&](std::string_view part) {
        const std::size_t dash = part.find('-');
        const std::int64_t first = parseInteger(part.substr(0, dash)).value_or(-1);
        const std::int64_t last =
            dash == std::string_view::npos ? first : parseInteger(part.substr(dash + 1)).value_or(-1);
        if (first <= previous || last >= completions || (dash != std::string_view::npos && last <= first)) return false;
        count += last - first + 1;
        previous = last;
        return true;
      });
  return valid ? std::optional(count) : std::nullopt;
}

void checkSuccessPolicy(Checker& check, const Field& rules, std::int64_t completions) {
  check.require(rules);
  check.maxItems(rules, 20);
  for (const Field rule : rules.items()) {
    const Field indexes = rule["succeededIndexes"];
    if (!indexes) check.require(rule["succeededCount"], "set it, or succeededIndexes");
    const auto count = indexes ? countIndexes(indexes.string(), completions) : completions;
    if (count) {
      check.range(rule["succeededCount"], 0, *count);
    } else {
      check.report(RuleId::invalidValue, indexes, quote(indexes.string()) + " is not a list of this Job's indexes",
                   fmt::format("write rising numbers and ranges below {}, such as \"0,2-3\"", completions));
    }
  }
}

/// A Job's completions default to 1 if parallelism is also absent; those of a CronJob's template do not.
std::optional<std::int64_t> completionsOf(const Checker& check, const Field& spec) {
  if (!spec["completions"] && !spec["parallelism"] && check.object().kind == "Job") return 1;
  return spec["completions"].integer();
}

void checkIndexing(Checker& check, const Field& spec, const Field& perIndex) {
  const Field mostFailed = check.gated(spec["maxFailedIndexes"], "JobBackoffLimitPerIndex");
  const Field success = check.gated(spec["successPolicy"], "JobSuccessPolicy");
  const Field mode = spec["completionMode"];
  if (!check.oneOf(mode, {"NonIndexed", "Indexed"}, Presence::ifSet) || check.isSuspect(mode)) return;
  if (mode.string() != "Indexed") {
    const Field& perIndexSetting = perIndex ? perIndex : mostFailed;
    const Field& needsIndexes = perIndexSetting ? perIndexSetting : success;
    if (needsIndexes)
      check.conflict(needsIndexes, "in a Job without indexes", "set completionMode: Indexed, or remove it");
    return;
  }
  const auto completions = completionsOf(check, spec);
  if (!completions) check.require(spec["completions"], "say how many indexes the Job has");
  if (!completions || *completions < 0 || *completions > maxInt32) return;

  if (mostFailed) check.require(spec["backoffLimitPerIndex"], "set it, or remove maxFailedIndexes");
  const bool isHuge = perIndex && *completions > mostIndexes;
  const std::int64_t most = isHuge ? mostIndexes / 10 : mostIndexes;
  check.range(spec["parallelism"], 0, most);
  check.range(mostFailed, 0, std::min(most, *completions), isHuge ? Presence::required : Presence::ifSet);
  if (success) checkSuccessPolicy(check, success["rules"], *completions);
}

bool checkJobSpec(Checker& check, const Field& spec) {
  if (!check.require(spec, "give it a pod template")) return false;
  const Field perIndex = check.gated(spec["backoffLimitPerIndex"], "JobBackoffLimitPerIndex");
  for (const std::string_view key :
       {"parallelism", "completions", "activeDeadlineSeconds", "backoffLimit", "ttlSecondsAfterFinished"}) {
    check.notNegative(spec[key]);
  }
  check.notNegative(perIndex);
  const Field manager = check.gated(spec["managedBy"], "JobManagedBy");
  if (check.maxLength(manager, 63)) check.text(manager, formats::domainPrefixedPath, Presence::ifSet);
  checkIndexing(check, spec, perIndex);
  checkPod(check, spec["template"], PodOwner::job);

  const Field replacement = check.gated(spec["podReplacementPolicy"], "JobPodReplacementPolicy");
  check.oneOf(replacement, {"TerminatingOrFailed", "Failed"}, Presence::ifSet);
  if (!spec["podFailurePolicy"]) return true;
  checkFailurePolicy(check, spec, static_cast<bool>(perIndex));
  if (replacement.string() == "TerminatingOrFailed") {
    check.conflict(replacement, "to replace terminating pods when there is a podFailurePolicy",
                   "write \"Failed\", or remove it");
  }
  return true;
}

bool isNameLabel(std::string_view key) { return key == "job-name" || key == "batch.kubernetes.io/job-name"; }
bool isUidLabel(std::string_view key) { return key == "controller-uid" || key == "batch.kubernetes.io/controller-uid"; }

/// The server labels the pods with the Job's name and uid, and selects by those alone.
void checkGeneratedSelector(Checker& check, const Field& selector, const Field& labels) {
  checkNameLength(check, formats::labelValue.maxLength, "for the label that its pods get");
  const auto isForeign = [&](const Field& label) {
    return !isNameLabel(label.key()) || label.string() != check.object().name;
  };
  bool selectsOthers = std::ranges::any_of(selector["matchLabels"].members(),
                                           [&](const Field& label) { return check.isSent(label) && isForeign(label); });
  for (const Field expression : selector["matchExpressions"].items()) {
    const std::string_view key = expression["key"].string();
    const bool needsLabel = isAmong(expression["operator"].string(), {"In", "Exists"});
    selectsOthers = selectsOthers || (needsLabel && !isNameLabel(key) && !isUidLabel(key));
  }
  if (selectsOthers) {
    check.report(RuleId::invalidSelector, selector, "a Job's selector is made by the server",
                 "remove it, or set manualSelector: true");
  }
  for (const Field label : labels.members()) {
    if (check.isSent(label) && (isUidLabel(label.key()) || (isNameLabel(label.key()) && isForeign(label)))) {
      check.forbid(label, "here, because the server sets this label for each new Job");
    }
  }
}

void reportFault(Checker& check, const Field& field, std::optional<ScheduleFault> fault) {
  if (fault) check.report(RuleId::invalidSchedule, field, std::move(fault->message), std::move(fault->help));
}

}  // namespace

void checkJob(Checker& check) {
  const Field spec = check.object()["spec"];
  if (!checkJobSpec(check, spec)) return;
  const Field selector = spec["selector"];
  const Field labels = spec["template"]["metadata"]["labels"];
  checkSelector(check, selector);
  if (spec["manualSelector"].isTrue()) {
    if (check.require(selector, "add one, or remove manualSelector")) checkSelectorMatches(check, selector, labels);
  } else if (!check.isSuspect(spec["manualSelector"])) {
    checkGeneratedSelector(check, selector, labels);
  }
  const std::int64_t completions = completionsOf(check, spec).value_or(0);
  if (spec["completionMode"].string() != "Indexed" || completions < 1) return;
  checkNameLength(check, formats::dnsLabel.maxLength - 1 - std::to_string(completions - 1).size(),
                  "for its pods' host names, which add the index");
  check.text(check.object()["metadata"]["name"], formats::dnsLabel);
}

void checkCronJob(Checker& check) {
  checkNameLength(check, 52, "for its Jobs' names, which add 11");
  const Field spec = check.object()["spec"];
  if (!check.require(spec, "give it a schedule and a jobTemplate")) return;
  const Field schedule = spec["schedule"];
  if (check.require(schedule, "write one such as \"0 3 * * *\""))
    reportFault(check, schedule, findScheduleFault(schedule.string()));
  if (const Field zone = spec["timeZone"]) reportFault(check, zone, findTimeZoneFault(zone.string()));
  check.oneOf(spec["concurrencyPolicy"], {"Allow", "Forbid", "Replace"});
  for (const std::string_view key : {"startingDeadlineSeconds", "successfulJobsHistoryLimit", "failedJobsHistoryLimit"})
    check.notNegative(spec[key]);

  const Field job = spec["jobTemplate"]["spec"];
  checkJobSpec(check, job);
  const Field manual = job["manualSelector"].isTrue() ? job["manualSelector"] : Field();
  check.forbid(job["selector"] ? job["selector"] : manual, "in a CronJob, whose Jobs each get a selector of their own");
}

}  // namespace preroll::validate::server
