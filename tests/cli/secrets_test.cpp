#include <array>
#include <random>

#include "harness/repository.h"

using namespace preroll;
using namespace preroll::testing;

namespace {

/// Each spelling that a planted value has in the samples. A report may not show even the start of one.
constexpr auto plantedMarks = std::to_array<std::string_view>({"zq7wom", "enE3d29t", "731902"});

constexpr std::string_view secretHead = "apiVersion: v1\nkind: Secret\nmetadata:\n  name: keys\n";
constexpr std::string_view faultyNeighbour = "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: Bad\n";

std::vector<std::string> secretSamples() {
  const std::string head(secretHead);
  const std::string neighbour(faultyNeighbour);
  const std::string json =
      R"({"apiVersion":"v1","kind":"Secret","metadata":{"name":"keys"},"data":{"a":"enE3d29tYmF0"}})";
  return {
      head + "type: Opaque\nstringData:\n  password: zq7wombat\n  pin: '73190246'\n  other: \"zq7wombat two\"\n",
      head + "immutable: true\ndata:\n  password: enE3d29tYmF0\n  pin: 73190246\n---\n" + neighbour,
      head + "stringData:\n  config: |\n    zq7wombat: zq7wombat\n    zq7wombat\n    73190246: [zq7wombat]\n  b: c\n",
      neighbour +
          "---\napiVersion: v1\ndata:\n  key: >-\n    enE3d29t\n    enE3d29t\nkind: Secret\nmetadata:\n  name: keys\n",
      head +
          "  annotations:\n    copy: |\n      {\"data\": {\"a\": \"enE3d29tYmF0\"}}\ndata: {a: enE3d29tYmF0, b: "
          "enE3d29t}\n",
      ("apiVersion: v1\nkind: List\nitems:\n- apiVersion: v1\n  kind: Secret\n  metadata: {name: keys}\n  stringData:\n"
       "    a: zq7wombat\n    b: zq7wombat\n- apiVersion: v1\n  kind: ConfigMap\n  metadata: {name: Bad}\n"),
      json + R"({"apiVersion":"v1","kind":"ConfigMap","metadata":{"name":"Bad"}})",
      ("{\n  \"apiVersion\": \"v1\",\n  \"kind\": \"Secret\",\n  \"metadata\": {\"name\": \"keys\"},\n"
       "  \"stringData\": {\n    \"a\": \"zq7wombat\",\n    \"b\": \"zq7wombat\"\n  }\n}\n"),
  };
}

/// Makes the slips that people make in a file.
class Vandal {
 public:
  explicit Vandal(unsigned seed) : random_(seed) {}

  std::string damaged(std::string_view text) {
    std::vector<std::string> lines;
    for (const std::string_view line : split(trimmed(text), '\n')) lines.emplace_back(line);
    for (std::size_t slips = 1 + below(2); slips > 0; --slips) damage(lines[below(lines.size())]);
    std::string result;
    for (const std::string& line : lines) result += line + '\n';
    return result;
  }

 private:
  std::size_t below(std::size_t count) { return random_() % count; }

  void damage(std::string& line) {
    constexpr auto marks =
        std::to_array<std::string_view>({"\"", "'", ": ", "[", "{", "{{", "}}", "\t", "*", "&", "!!int ", "- ", "${",
                                         "\r", "\u2028", "\xE9", "\n", "\n---\n"});
    const std::size_t value = line.rfind(' ') + 1;
    const std::string_view mark = marks[below(marks.size())];
    switch (below(10)) {
      case 0:
        line.insert(0, 1 + below(4), ' ');
        break;
      case 1:
        line.erase(0, std::min(line.find_first_not_of(' '), 1 + below(4)));
        break;
      case 2:
        line.clear();
        break;
      case 3:
        line += '\n' + line;
        break;
      case 4:
        line.insert(0, below(2) == 0 ? "---\n" : "---");
        break;
      case 5:
        line.erase(below(line.size() + 1), 1);
        break;
      case 6:
        line.erase(std::min(line.find_first_of(":="), line.size()), 1);
        break;
      case 7:
        line += mark;
        break;
      default:
        line.insert(value, mark);
    }
  }

  std::mt19937 random_;
};

/// Both streams and a report in every format, from one run.
std::string everythingShown(const Repository& repo, const std::string& arguments) {
  const Outcome outcome =
      repo.attempt("mkdir -p reports && preroll " + arguments +
                   " --output={json,sarif,junit,github,gitlab,markdown}=reports/$((++n)); cat reports/*");
  return outcome.out + outcome.err;
}

void checkNothingPlantedIn(const std::string& shown) {
  for (const std::string_view mark : plantedMarks) {
    const std::size_t at = shown.find(mark);
    INFO(shown.substr(std::max<std::size_t>(std::min(at, shown.size()), 400) - 400, 500));
    CHECK(at == std::string::npos);
  }
}

bool hasRenderers(const Repository& repo) {
  return repo.attempt("command -v helm && command -v kustomize").status == 0;
}

unsigned damageSeed() { return Catch::rngSeed() + 1; }

}  // namespace

TEST_CASE("no report shows a Secret's value, however its file is broken") {
  const Repository repo;
  Vandal vandal(damageSeed());
  std::size_t count = 0;
  for (const std::string& sample : secretSamples()) {
    for (int round = 0; round < 120; ++round) {
      const std::string file = std::to_string(++count) + "/keys.yaml";
      repo.write("old/" + file, sample);
      repo.write("new/" + file, vandal.damaged(sample));
    }
  }
  for (const char* arguments :
       {"lint new/*/*", "lint new --server-side", "plan new --from old", "plan old --from new"}) {
    INFO(arguments);
    const std::string shown = everythingShown(repo, arguments);
    CHECK(contains(shown, "keys.yaml"));
    CHECK(contains(shown, "<testsuite"));
    checkNothingPlantedIn(shown);
  }
}

TEST_CASE("no report shows a value that a renderer was given for a Secret") {
  const Repository repo;
  if (!hasRenderers(repo)) {
    WARN("helm or kustomize is not installed");
    return;
  }
  Vandal vandal(damageSeed());
  const std::string head(secretHead);
  const std::string patch = head + "stringData:\n  password: zq7wombat\n";
  constexpr auto uses = std::to_array<std::string_view>(
      {"{{ .Values.password }}", "{{ tpl .Values.password . }}", "{{ range .Values.password }}{{ . }}{{ end }}",
       "{{ fail (printf \"%s is weak\" .Values.password) }}", "{{ fail (b64enc .Values.password) }}",
       "{{ .Values.config | nindent 2 }}", "{{ semver .Values.password }}", "zq7wombat{{ zq7wombat }}"});
  for (std::size_t round = 0; round < uses.size(); ++round) {
    const std::string at = "apps/" + std::to_string(round);
    repo.write(at + "a/kustomization.yaml",
               vandal.damaged("secretGenerator:\n- name: keys\n  literals:\n  - a=zq7wombat\n  - b=zq7wombat\n"));
    repo.write(at + "b/kustomization.yaml", "secretGenerator: [{name: keys, envs: [keys.env]}]\n");
    repo.write(at + "b/keys.env", vandal.damaged("A=zq7wombat\nB=\"one\nzq7wombat+/\n\"\n"));
    repo.write(at + "c/kustomization.yaml", "resources: [keys.yaml]\npatches: [{path: patch.yaml}]\n");
    repo.write(at + "c/keys.yaml", round % 2 == 0 ? patch : vandal.damaged(patch));
    repo.write(at + "c/patch.yaml", round == 0 ? head + "stringData: zq7wombat\n" : vandal.damaged(patch));
    for (const std::string chart : {"d", "e"}) {
      const std::string values = "password: zq7wombat\nconfig: |\n  zq7wombat: [zq7wombat]\n  zq7wombat+: a\n";
      repo.write(at + chart + "/Chart.yaml", "apiVersion: v2\nname: shop\nversion: 1.0.0\n");
      repo.write(at + chart + "/values.yaml", chart == "d" ? values : vandal.damaged(values));
      repo.write(at + chart + "/templates/keys.yaml", head + "stringData:\n  a: " + std::string(uses[round]) + '\n');
    }
  }
  const std::string shown = everythingShown(repo, "lint apps");
  CHECK(contains(shown, "was not rendered"));
  checkNothingPlantedIn(shown);
}

TEST_CASE("a renderer's error keeps the file at fault and the chart's own words") {
  const Repository repo;
  repo.write("shop/Chart.yaml", "apiVersion: v2\nname: shop\nversion: 1.0.0\n");
  repo.write("shop/values.yaml", "login: {user: admin, password: swordfish}\nfiles: keys\n");
  repo.write("shop/templates/keys.yaml", "{{ fail (printf \"the admin may not use %s\" .Values.login.password) }}\n");
  repo.program(
      "helm",
      "echo 'Error: execution error at (shop/templates/keys.yaml:1:3): the admin may not use swordfish' >&2; exit 1");
  CHECK(
      contains(repo.attempt("preroll lint shop").err, "at (shop/templates/keys.yaml:1:3): the admin may not use …\n"));
}

TEST_CASE("a finding about a Secret still names its fields, and the objects beside it keep their lines") {
  const Repository repo;
  repo.write("all.yaml",
             std::string(secretHead) + "stringdata: {a: b}\ntype: kubernetes.io/tls\n---\n" +
                 std::string(faultyNeighbour) +
                 "---\napiVersion: example.com/v1\nkind: Gate\nmetadata: {name: Worse}\nspec: {ref: {kind: Secret}}\n");
  const std::string out = repo.attempt("preroll lint all.yaml").out;
  INFO(out);
  CHECK(contains(out, R"(unknown field "stringdata")"));
  CHECK(contains(out, R"(did you mean "stringData"?)"));
  CHECK(contains(out, "  name: Bad\n"));
  CHECK(contains(out, "metadata: {name: Worse}\n"));
}

TEST_CASE("a quoted variable in a Secret stays a string") {
  const Repository repo;
  repo.write("keys.yaml", std::string(secretHead) + "stringData:\n  a: \"${PIN}\"\n  b: ${PIN}\n");
  const Summary summary = repo.report("preroll lint keys.yaml --var PIN=73190246");
  CHECK(summary.errors == "keys.yaml:7:6\n");
  checkNothingPlantedIn(summary.outcome.out);
}

TEST_CASE("a finding about a scenario shows no Secret that is written in it") {
  const Repository repo;
  for (const std::string steps :
       {" [{apply: {apiVersion: v1, kind: Secret, metadata: {name: keys}, stringData: {a: zq7wombat}}}, bogus]",
        "\n- apply:\n    apiVersion: v1\n    kind: Secret\n    stringData: {a: zq7wombat}\n  stringData: zq7wombat"}) {
    repo.write("scenario.yaml", "steps:" + steps + '\n');
    const Outcome outcome = repo.attempt("preroll simulate scenario.yaml 2>&1");
    INFO(outcome.out);
    CHECK(contains(outcome.out, "[invalid-scenario]"));
    CHECK_FALSE(contains(outcome.out, "zq7wom"));
  }
}
