// testdata/rollouts.jsonl holds scenarios with what the controllers of Kubernetes 1.34 did in them.
#include <algorithm>
#include <array>

#include "engine/analysis.h"
#include "harness/catch.h"
#include "harness/harness.h"
#include "manifest/reader.h"
#include "plan/planner.h"
#include "scenario/simulate.h"
#include "support/format.h"
#include "support/text.h"

namespace preroll::plan {
namespace {

constexpr std::array<std::string_view, 4> actionNames{"scale", "create", "delete", "ready"};
constexpr std::array<std::string_view, 6> changeNames{"create", "rollout", "scale", "none", "remove", "rejected"};
constexpr std::array<std::string_view, 4> outcomeNames{"complete", "stalled", "paused", "partial"};

/// What the recorder notes of a step.
struct Seen {
  Count after = 0;
  std::string_view action;
  Count revision = 0;
  Count from = 0;
  Count to = 0;
  std::optional<Count> ordinal;
};

/// Sorts each run of creations and deletions, unless the controller issues them one at a time.
std::vector<std::string> canonical(std::vector<Seen> steps, const Plan& plan) {
  const bool ordered = plan.kind == WorkloadKind::statefulSet && !plan.change.strategy.parallel;
  for (auto first = steps.begin(); first != steps.end() && !ordered;) {
    const auto end = std::find_if(first, steps.end(), [after = first->after](const Seen& step) {
      return step.after != after || (step.action != "create" && step.action != "delete");
    });
    std::ranges::stable_sort(first, end, {}, [](const Seen& step) { return step.ordinal.value_or(step.revision); });
    first = std::max(end, first + 1);
  }
  std::vector<std::string> lines;
  lines.reserve(steps.size());
  for (const Seen& step : steps) {
    lines.push_back(fmt::format("{}: {} revision {} {}>{} #{}", step.after, step.action, step.revision, step.from,
                                step.to, step.ordinal.value_or(-1)));
  }
  return lines;
}

std::vector<std::string> plannedSteps(const Plan& plan) {
  std::vector<Seen> steps;
  for (const Step& step : plan.forecast.steps) {
    const Count after =
        std::ranges::count_if(plan.scenes, [&](const Scene& scene) { return scene.endStep <= steps.size(); });
    steps.push_back({after, actionNames[static_cast<std::size_t>(step.action)],
                     step.action == Action::remove ? 0 : step.revision, step.from, step.to, step.ordinal});
  }
  return canonical(steps, plan);
}

/// A plan has only the steps from the update on, and does not number them.
std::vector<std::string> recordedSteps(const Field& trace, const Plan& plan) {
  std::vector<Seen> steps;
  for (const Field step : trace["steps"].items()) {
    const Count after = step["after"].integer(0);
    if (plan.scenes.empty() && after < 2) continue;
    steps.push_back({plan.scenes.empty() ? 0 : after, step["action"].string(), step["revision"].integer(0),
                     step["from"].integer(0), step["to"].integer(0), step["ordinal"].integer()});
  }
  return canonical(steps, plan);
}

Counts endOf(const Field& trace) {
  const Field last = trace["settled"].items().back();
  return {last["available"].integer(-1), last["pods"].integer(-1)};
}

void checkAgainstTrace(const Plan& plan, const Field& trace) {
  std::vector<Count> history;
  for (const Field number : trace["history"].items()) history.push_back(number.integer(0));
  CHECK(plannedSteps(plan) == recordedSteps(trace, plan));
  CHECK(plan.forecast.final == endOf(trace));
  CHECK(plan.forecast.history == history);
}

void checkPlan(const Field& recording, Options options) {
  const Field scenario = recording["scenario"];
  const auto applied = [&](std::size_t index) {
    return parseManifest("web.json", toJson(*Field(scenario["steps"].items()[index])["apply"].node()));
  };
  const Manifest before = applied(0);
  const Manifest after = applied(2);
  TargetChange change;
  change.before.objects = before.objects;
  change.after.objects = after.objects;
  options.nodes = scenario["nodes"].integer();
  config::Settings settings{.command = config::Command::plan};
  settings.plan = options;
  settings.plan.hasOldSide = true;
  const cluster::Manifests manifests(change);
  const Plan plan = engine::analyse(change, {change.after, manifests, manifests.after}, settings, {}, {}).plans.at(0);

  const Field expected = recording["plan"];
  CHECK(changeNames[static_cast<std::size_t>(plan.change.kind)] == expected["change"].string());
  CHECK(outcomeNames[static_cast<std::size_t>(plan.forecast.outcome)] == expected["outcome"].string());
  CHECK(plan.forecast.bounds ==
        Bounds{expected["bounds"]["minAvailable"].integer(-1), expected["bounds"]["maxPods"].integer(-1)});
  const Field trace = recording["traces"].items().front();
  if (scenario["brokenImages"]) {
    CHECK(plan.forecast.ifNewPodsFail == endOf(trace));
  } else {
    checkAgainstTrace(plan, trace);
  }
}

}  // namespace

TEST_CASE("simulate and plan do what the real controllers did") {
  const std::string lines = testing::readText(testing::projectPath("testdata/rollouts.jsonl"));
  const testing::Scratch scratch;
  Options options;
  options.server.version = api::Version::parse("1.34.3");
  for (const std::string_view line : split(trimmed(lines), '\n')) {
    const Manifest parsed = parseDocuments("rollouts.jsonl", std::string(line));
    const Field recording = *parsed.documents.at(0);
    INFO(std::string(recording["id"].string()));
    Diagnostics diagnostics;
    const std::string path = scratch.write("scenario.json", toJson(*recording["scenario"].node()));
    const std::optional<Plan> played = scenario::simulate(path, testing::readText, options, diagnostics);
    REQUIRE(played.has_value());
    CHECK(std::ranges::count(diagnostics, Severity::error, &Diagnostic::severity) == 0);
    checkAgainstTrace(*played, recording["traces"].items().front());
    if (recording["plan"]) checkPlan(recording, options);
  }
}

TEST_CASE("times and pod counts are read as the flags spell them") {
  CHECK(parseDuration("90")->count() == 90);
  CHECK(parseDuration("1h30m5s")->count() == 5405);
  for (const char* bad : {"", "m", "5x", "-5s", "1s2m", "1.5h", "99999999999s"}) CHECK(!parseDuration(bad));
  CHECK(durationText(3605) == "1h5s");
  CHECK(parseBudget("75%")->percent);
  for (const char* bad : {"", "%", "-1", "+1", "3 pods", "2147483648"}) CHECK(!parseBudget(bad));
}

}  // namespace preroll::plan
