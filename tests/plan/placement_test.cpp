// testdata/placement/cases.yaml lists changes of the workload "web", by default a new image for a Deployment of 2:
//
//   kind, replicas, newReplicas, spec   of the workload; `image: same` leaves its pods as they are
//   pod, new    `cpu` and `spec` of its pods, and of the new ones if they differ
//   beside      a manifest on both sides
//   nodes       n0, n1 and so on, each with `cpu`, `labels` and `spec`
//   pods        of the cluster, each with `node`, `cpu`, `owner`, `namespace` and `spec`
//   cluster     more of its objects
//   outcome, mayStall, says, seconds, fix, rule   what the plan must have, and its errors and warnings
#include <set>

#include "harness/repository.h"
#include "support/format.h"

namespace preroll::testing {
namespace {

std::string textOf(const Field& field, std::string_view fallback = "") {
  return std::string(field ? field.node()->text() : fallback);
}

std::string podSpecOf(const Field& pod, std::string_view image) {
  return fmt::format("containers: [{{name: web, image: '{}', resources: {{requests: {{cpu: {}}}}}}}], {}", image,
                     textOf(pod["cpu"], "0"), textOf(pod["spec"]));
}

std::string workloadOf(const Field& one, bool isNew) {
  const std::string kind = textOf(one["kind"], "Deployment");
  const std::string replicas = textOf(one[isNew && one["newReplicas"] ? "newReplicas" : "replicas"], "2");
  return fmt::format(
      "---\n{{apiVersion: apps/v1, kind: {}, metadata: {{name: web}}, spec: {{{}selector: {{matchLabels: {{app: "
      "web}}}}, "
      "template: {{metadata: {{labels: {{app: web}}}}, spec: {{{}}}}}, {}}}}}\n---\n{}\n",
      kind, kind == "DaemonSet" || replicas == "none" ? "" : "replicas: " + replicas + ", ",
      podSpecOf(one[isNew && one["new"] ? "new" : "pod"], isNew && !one["image"] ? "web:2" : "web:1"),
      textOf(one["spec"]), textOf(one["beside"]));
}

std::string clusterOf(const Field& one) {
  std::string text = fmt::format("---\n{}\n", textOf(one["cluster"]));
  int number = 0;
  for (const Field node : one["nodes"].items()) {
    text += fmt::format(
        "---\n{{apiVersion: v1, kind: Node, metadata: {{name: n{}, labels: {{{}}}}}, spec: {{{}}}, status: "
        "{{allocatable: "
        "{{cpu: {}}}}}}}\n",
        number++, textOf(node["labels"]), textOf(node["spec"]), textOf(node["cpu"], "8"));
  }
  for (const Field pod : one["pods"].items()) {
    const std::string owner = textOf(pod["owner"], "ReplicaSet/other-abc");
    text += fmt::format(
        "---\n{{apiVersion: v1, kind: Pod, metadata: {{name: p{}, namespace: {}, labels: {{app: {}}}, ownerReferences: "
        "[{{kind: {}, name: {}, controller: true}}]}}, spec: {{nodeName: {}, {}}}}}\n",
        number++, textOf(pod["namespace"], "default"), contains(owner, "web") ? "web" : "other", split(owner, '/')[0],
        split(owner, '/')[1], textOf(pod["node"]), podSpecOf(pod, "a:1"));
  }
  return text;
}

Manifest planOf(const std::string& before, const std::string& after, const std::string& cluster,
                const std::string& args = "") {
  const Scratch scratch;
  scratch.write("old.yaml", before);
  scratch.write("new.yaml", after);
  scratch.write("cluster.yaml", cluster);
  const Outcome outcome = runShell(
      "preroll plan new.yaml --from old.yaml --cluster cluster.yaml --format json --kubernetes-version 1.34 "
      "--rule no-readiness-probe=off --rule rollout-downtime=off " +
          args,
      scratch.path());
  INFO(outcome.err);
  Manifest report = parseDocuments("report", outcome.out);
  REQUIRE(report.documents.size() == 1);
  return report;
}

void checkPlacement(const Field& one) {
  INFO(one["case"].string());
  const Manifest parsed = planOf(workloadOf(one, false), workloadOf(one, true), clusterOf(one), textOf(one["args"]));
  const Field report = *parsed.documents.front();
  const Field plan =
      *std::ranges::find(report["plans"].items(), "web", [](const Field& each) { return each["name"].string(); });
  const std::string said = textOf(plan["verdict"]) + sortedLines(plan["assumptions"]);
  INFO(said);
  CHECK(textOf(plan["outcome"]) == textOf(one["outcome"], "complete"));
  CHECK(bool(plan["mayStall"]) == bool(one["mayStall"]));
  CHECK(contains(plan["mayStall"].string(), one["mayStall"].string()));
  CHECK(contains(said, one["says"].string()));
  if (one["seconds"]) CHECK(textOf(plan["time"]["seconds"]) == textOf(one["seconds"]));
  CHECK((plan["fix"] ? textOf(plan["fix"]["edit"]) + ", " + textOf(plan["fix"]["minAvailable"]) : "") ==
        textOf(one["fix"]));
  std::set<std::string> rules;
  for (const Field finding : report["diagnostics"].items()) {
    if (finding["severity"].string() != "note") rules.insert(textOf(finding["rule"]));
  }
  CHECK(joined({rules.begin(), rules.end()}, " ") == textOf(one["rule"]));
}

/// The remark on each step of a scenario among the case's nodes.
std::string remarksOn(const std::string& given, const std::string& steps) {
  const Manifest parsed = parseDocuments("case", "---\n" + given);
  const Repository repo;
  repo.write("old.yaml", workloadOf(*parsed.documents.front(), false));
  repo.write("new.yaml", workloadOf(*parsed.documents.front(), true));
  repo.write("cluster.yaml", clusterOf(*parsed.documents.front()));
  repo.write("play.yaml", "steps: [apply: old.yaml, ready: all, apply: new.yaml, " + steps + "]");
  return repo.shell(R"sh(preroll simulate play.yaml --cluster cluster.yaml --format json |
      jq -r '.plans[0].states[] | "\(.available)/\(.pods) \(.remark // "" | sub(".*: "; ""))"')sh");
}

}  // namespace

TEST_CASE("each case in testdata/placement/cases.yaml ends as it says") {
  const std::string path = projectPath("testdata/placement/cases.yaml");
  const Manifest file = parseDocuments(path, readText(path));
  REQUIRE(file.documents.size() == 1);
  for (const Field one : file.documents.front()->children()) checkPlacement(one);
}

TEST_CASE("no plan contradicts what the real scheduler did") {
  const std::string lines = readText(projectPath("testdata/placement/recorded.jsonl"));
  std::size_t all = 0;
  std::size_t decided = 0;
  for (const std::string_view line : split(trimmed(lines), '\n')) {
    const Manifest parsed = parseDocuments("recorded.jsonl", std::string(line));
    const Field recording = *parsed.documents.at(0);
    INFO(textOf(recording["id"]));
    std::string cluster;
    for (const Node& item : recording["cluster"].items()) cluster += toJson(item);
    const Manifest report = planOf(toJson(*recording["old"].node()), toJson(*recording["new"].node()), cluster);
    const Field plan = Field(*report.documents.front())["plans"].items().front();
    ++all;
    if (plan["mayStall"]) continue;
    ++decided;
    CHECK((plan["outcome"].string() == "stalled") == (recording["outcome"].string() == "stalled"));
    // A manifest is taken to run, though a quota may have refused some of its pods.
    if (plan["start"]["available"].integer() == recording["availableBefore"].integer())
      CHECK(plan["final"]["available"].integer(-1) <= recording["available"].integer(-1));
  }
  CHECK(decided * 10 >= all * 9);
}

TEST_CASE("a scenario keeps its pods on their nodes from step to step") {
  CHECK(remarksOn("{nodes: [{cpu: 1}, {cpu: 1}], pod: {cpu: 1}}",
                  "ready: all, deletePod: {revision: 1}, ready: all, undo, ready: all") ==
        "0/2 \n2/2 \n2/3 2 Insufficient cpu\n2/3 2 Insufficient cpu\n1/3 2 Insufficient cpu\n2/3 2 Insufficient cpu\n"
        "2/2 \n2/2 \n");
  CHECK(remarksOn("{kind: DaemonSet, nodes: [{cpu: 4}, {cpu: 1}], new: {cpu: 2}}", "ready: all, undo, ready: all") ==
        "0/2 \n2/2 \n1/2 Insufficient cpu\n1/2 Insufficient cpu\n1/2 \n2/2 \n");
}

TEST_CASE("a scenario's pods stay refused after the step that asked for them") {
  CHECK(remarksOn("{cluster: '{apiVersion: v1, kind: ServiceAccount, metadata: {name: default}}', pod: {spec: "
                  "'serviceAccountName: x'}}",
                  "ready: all")
            .starts_with("0/2 serviceaccount \"x\" not found\n0/2 serviceaccount"));
}

}  // namespace preroll::testing
