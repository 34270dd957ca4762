#include <algorithm>
#include <array>
#include <random>

#include "config/settings.h"
#include "engine/engine.h"
#include "harness/repository.h"
#include "support/format.h"

using namespace preroll;
using namespace preroll::testing;

namespace {

std::string replaced(std::string text, std::string_view from, std::string_view to) {
  return text.replace(text.find(from), from.size(), to);
}

/// Two replicas that may not go down, so that each step needs room for one more pod.
std::string surging(const std::string& image) {
  return deployment("web", image) + "  strategy: {rollingUpdate: {maxSurge: 1, maxUnavailable: 0}}\n";
}

std::string withHostPort(const std::string& manifest) {
  return replaced(manifest, "- name: app\n", "- name: app\n          ports: [{containerPort: 80, hostPort: 80}]\n");
}

std::string quotaOf(std::int64_t pods) {
  return fmt::format(
      "---\n{{apiVersion: v1, kind: ResourceQuota, metadata: {{name: q}}, spec: {{hard: {{pods: {}}}}}}}\n", pods);
}

/// A change that breaks a gate.
struct Breach {
  std::string before;
  std::string after;
  std::string gate;
  std::string rule;  ///< The warning about the same thing.
};

std::vector<Breach> breaches() {
  const std::string recreate = "  strategy: {type: Recreate}\n";
  const auto statefulSet = [](const std::string& image) {
    return replaced(deployment("web", image), "Deployment", "StatefulSet");
  };
  return {
      {deployment("web") + recreate, deployment("web", "app:2") + recreate, "--min-available 1", "rollout-downtime"},
      {statefulSet("app:1"), statefulSet("app:2"), "--min-available 100%", "rollout-breaks-budget"},
      {surging("app:1"), surging("app:2"), "--max-pods 100%", "no-readiness-probe"},
      {surging("app:1") + quotaOf(2), surging("app:2") + quotaOf(2), "--max-duration 1h", "quota-blocks-rollout"},
      {withHostPort(surging("app:1")), withHostPort(surging("app:2")), "--max-duration 1h --nodes 2", "too-few-nodes"},
  };
}

/// Shell commands that take something away from the old revision, before it is committed.
constexpr auto lossesBefore = std::to_array<std::string_view>({
    "echo 'x: [' >>apps/web.yaml",
    "sed -i 's/app:1/{{ image/' apps/web.yaml",
    "sed -i 's/replicas: 2/replicas: ${COUNT}/' apps/web.yaml",
    "sed -i 1d apps/web.yaml",
    "mkdir former && mv apps/web.yaml former/",
    "echo 'gates: [' >.preroll.yaml",
    "echo web.yaml >.gitignore",
});

/// The same for the working tree.
constexpr auto lossesAfter = std::to_array<std::string_view>({
    "echo 'x: [' >>apps/web.yaml",
    "sed -i 's/app:2/{{ next/' apps/web.yaml",
    "sed -i 's/replicas: 2/replicas: ${COUNT}/' apps/web.yaml",
    "sed -i 's/replicas: 2/replicas: two/' apps/web.yaml",
    "sed -i 's/^kind: [DS]/kind: X/' apps/web.yaml",
    "sed -i 1d apps/web.yaml",
    "sed -i 1,2d apps/web.yaml",
    "sed -i 4d apps/web.yaml",
    "sed -i 's/^  selector:/  Selector:/' apps/web.yaml",
    "echo web.yaml >.gitignore",
    "echo apps/ >>.git/info/exclude",
    "mv apps moved",
    "ln -sf nowhere apps/web.yaml",
    "git add -Af && git commit -qm new --allow-empty && git sparse-checkout set base",
});

/// Rules that might be mistaken for a way to waive a gate. Only broken-gate is.
constexpr auto ruleIds = std::to_array<std::string_view>(
    {"unplanned-change", "unknown-old-side", "syntax-error", "not-an-object", "unknown-kind", "unknown-field",
     "missing-field", "wrong-type", "unresolved-variable", "immutable-field", "no-objects", "selector-mismatch"});

}  // namespace

TEST_CASE("whatever is taken away or switched off, a gate that failed does not pass") {
  const std::vector<Breach> all = breaches();
  for (unsigned seed = 0; seed < 120; ++seed) {
    std::mt19937 random(seed);
    const auto maybeOneOf = [&](const auto& commands, unsigned percent) {
      return std::string(random() % 100 < percent ? commands[random() % commands.size()] : "true");
    };
    const Breach& breach = all[seed % all.size()];
    // The first of each loses nothing, which shows that its gate does fail.
    const unsigned chance = seed < all.size() ? 0 : 1;
    const std::string before = maybeOneOf(lossesBefore, 35 * chance);
    const std::string after = maybeOneOf(lossesAfter, 75 * chance);
    // A file that has moved is known again only by its objects.
    const bool hidesObjects = contains(after, "ignore") || contains(after, "exclude") || contains(after, "nowhere") ||
                              contains(after, "1,2d");
    if (contains(before, "former/") && hidesObjects) continue;
    std::string plan = "preroll plan --base old " + breach.gate + " --rule " + breach.rule + "=off";
    for (const std::string_view id : ruleIds) {
      if (chance != 0 && random() % 4 < 3) plan += fmt::format(" --rule {}={}", id, random() % 2 == 0 ? "off" : "note");
    }

    const Repository repo;
    repo.write("base/db.yaml", "{apiVersion: v1, kind: ConfigMap, metadata: {name: db}}\n");
    repo.write("apps/web.yaml", breach.before);
    repo.write("next", breach.after);
    repo.shell(
        fmt::format("git init -qb main && {} && git add -Af && git commit -qm old && git tag old && "
                    "rm -rf former .preroll.yaml .gitignore && mv next apps/web.yaml && {}",
                    before, after));
    const Summary summary = repo.report(plan);
    INFO("seed " << seed << ": " << before << "; " << after << "; " << plan << '\n' << summary.plans);
    CHECK(summary.outcome.status == 1);
    if (chance == 0) CHECK(summary.failing.starts_with("broken-gate "));
  }
}

TEST_CASE("only broken-gate waives a gate, also one that could not be judged") {
  const Repository repo;
  repo.write("new.yaml", surging("app:2"));
  repo.write("old.yaml", "");
  const std::string plan = "preroll plan new.yaml --from old.yaml --min-available 1 --rule ";
  CHECK(repo.attempt(plan + "unplanned-change=off").status == 1);
  CHECK(repo.attempt(plan + "broken-gate=off").status == 0);
}

TEST_CASE("a quota stalls a plan at any size, also with its warning off") {
  for (const std::int64_t replicas : {2, 30'000, 2'000'000'000}) {
    for (const std::int64_t spare : {0, 1}) {
      CAPTURE(replicas, spare);
      const Scratch scratch;
      const auto side = [&](const std::string& image) {
        const std::string sized = replaced(surging(image), "replicas: 2", "replicas: " + std::to_string(replicas));
        return scratch.write(image + ".yaml", sized + quotaOf(replicas + spare));
      };
      config::Settings settings;
      settings.command = config::Command::plan;
      settings.paths = {side("two")};
      settings.from = side("one");
      settings.plan.hasOldSide = true;
      settings.severities[RuleId::quotaBlocksRollout] = std::nullopt;
      const report::Report report = engine::run(settings);
      REQUIRE(report.plans.size() == 1);
      CHECK(report.plans[0].forecast.outcome == (spare == 0 ? model::Outcome::stalled : model::Outcome::complete));
      CHECK(std::ranges::count(report.diagnostics, RuleId::quotaBlocksRollout, &Diagnostic::rule) == 0);
    }
  }
}

TEST_CASE("a scenario stalls where the plan does") {
  const Repository repo;
  repo.write("1.yaml", withHostPort(surging("app:1")));
  repo.write("2.yaml", withHostPort(surging("app:2")));
  for (const auto& [nodes, outcome] : {std::pair("2", "stalled"), std::pair("3", "complete")}) {
    repo.write("scenario.yaml",
               fmt::format("nodes: {}\nsteps: [apply: 1.yaml, ready: all, apply: 2.yaml, ready: all]\n", nodes));
    for (const std::string& command :
         {fmt::format("plan 2.yaml --from 1.yaml --nodes {}", nodes), std::string("simulate scenario.yaml")}) {
      const Manifest json = parseDocuments("report", repo.shell("preroll " + command + " --format json"));
      CHECK(Field(Field(*json.documents.at(0))["plans"].items().front())["outcome"].string() == outcome);
    }
  }
}

TEST_CASE("a plan starts from KEDA's minimum") {
  const Repository repo;
  for (const auto& [minimum, status] : {std::pair(10, 0), std::pair(2, 1)}) {
    for (const std::string image : {"old", "new"}) {
      repo.write(image + ".yaml", replaced(deployment("web", image), "  replicas: 2\n", "") +
                                      "---\napiVersion: keda.sh/v1alpha1\nkind: ScaledObject\nmetadata: {name: web}\n"
                                      "spec: {scaleTargetRef: {name: web}, minReplicaCount: " +
                                      std::to_string(minimum) + "}\n");
    }
    CHECK(repo.attempt("preroll plan new.yaml --from old.yaml --min-available 5").status == status);
  }
}
