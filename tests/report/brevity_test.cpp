// The verdict, old findings, entries that are joined, --summary and the size of a comment.

#include <re2/re2.h>

#include "harness/repository.h"
#include "support/format.h"

namespace preroll::testing {
namespace {

std::string manyWorkloads(int count, const std::string& tag, bool haveOwnImages = false) {
  std::string text;
  for (int at = 0; at < count; ++at) {
    const std::string name = fmt::format("app{}", at);
    text += "---\n" + deployment(name, (haveOwnImages ? name : "app") + ':' + tag);
  }
  return text;
}

std::string wrongConfig(const std::string& name) {
  return "---\napiVersion: v1\nkind: ConfigMap\nmetadata: {name: " + name + "}\ndata:\n  size: 1\n";
}

}  // namespace

TEST_CASE("the first five lines give the verdict") {
  const Repository repo;
  const std::string claim =
      "---\napiVersion: v1\nkind: PersistentVolumeClaim\nmetadata: {name: data}\n"
      "spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}\n";
  const auto rollout = [](const std::string& image) {
    return "---\napiVersion: argoproj.io/v1alpha1\nkind: Rollout\nmetadata: {name: canary}\n"
           "spec: {template: {spec: {containers: [{name: app, image: '" +
           image + "'}]}}}\n";
  };
  const std::string recreate = "  strategy: {type: Recreate}\n";
  repo.write("old.yaml", deployment("web") + recreate + claim + rollout("app:1"));
  repo.write("new.yaml", deployment("web", "app:2") + recreate + wrongConfig("settings") + rollout("app:2"));
  const std::string command = "preroll plan new.yaml --from old.yaml --applier flux";
  CHECK(repo.shell(command + " | head -5") ==
        "Fails, with 1 new error and 3 new warnings.\n"
        "Refused: ConfigMap settings.\n"
        "At risk: the data of PersistentVolumeClaim data; the availability of Deployment web.\n"
        "Rolls: 1 workload; updates 1 other object and deletes 1.\n"
        "Not followed: the change to Rollout canary.\n");
  const std::string comment = repo.shell(command + " --format markdown | head -5");
  for (const char* part : {"### preroll: fails", "**Refused:**", "**At risk:**", "**Rolls:**", "**Not followed:**"})
    CHECK(contains(comment, part));
}

TEST_CASE("old findings are counted in a line, wherever they have moved") {
  const Repository repo;
  std::string wrongPort = deployment("web") + "          ports:\n            - {containerPort: 70000}\n";
  repo.write("old/a.yaml", wrongPort + wrongConfig("legacy"));
  replaceAll(wrongPort, "ports:\n", "ports:\n            - {containerPort: 80}\n");
  repo.write("new/b.yaml", wrongConfig("legacy") + "---\n" + wrongPort);
  for (const char* format : {"text", "markdown"}) {
    const Outcome outcome = repo.attempt(fmt::format("preroll plan new --from old --format {}", format));
    CHECK(outcome.status == 1);
    CHECK(contains(outcome.out, "ails, only for what was there before"));
    CHECK(contains(outcome.out, "There before this change: 2 errors"));
    CHECK(!contains(outcome.out, "legacy"));
  }
  CHECK(contains(repo.attempt("preroll plan new --from old --verbose").out, "ConfigMap legacy"));
  CHECK(timesIn(repo.attempt("preroll plan new --from old --format json").out, "\"new\": false") == 2);
  CHECK(contains(repo.shell("preroll plan new --from old --only-new"),
                 "Refused: for an old or ignored error, Deployment web"));

  repo.write("new/c.yaml", wrongConfig("fresh"));
  const Summary summary = repo.report("preroll plan new --from old --only-new");
  CHECK(summary.errors == "new/c.yaml:6:9\n");
  CHECK(contains(summary.outcome.out, "\"new\": true"));
  CHECK(!contains(repo.attempt("preroll lint new --format json").out, "\"new\":"));
}

TEST_CASE("a file that does not parse is not new for having moved") {
  const Repository repo;
  repo.write("web.yaml", deployment("web"));
  repo.write("a.yaml", "apiVersion: v1\nkind: ConfigMap\nmetadata: [\n");
  repo.commit();
  repo.shell("git mv a.yaml b.yaml");
  CHECK(repo.report("preroll plan --base HEAD --only-new").errors.empty());
  repo.shell("cp b.yaml c.yaml");
  CHECK(repo.report("preroll plan --base HEAD --only-new").outcome.status == 1);
}

TEST_CASE("workloads with one cause and one shape of plan are one entry") {
  const Repository repo;
  repo.write("old.yaml", manyWorkloads(20, "1"));
  repo.write("new.yaml", manyWorkloads(20, "2"));
  const std::string text = repo.shell("preroll plan new.yaml --from old.yaml");
  CHECK(timesIn(text, "Replaces all 2 pods") == 1);
  CHECK(contains(text, "\n20 Deployments\n"));
  CHECK(contains(text, "app19"));
  CHECK(repo.shell("preroll plan new.yaml --from old.yaml --format markdown").size() < 2500);

  const std::string summary = repo.shell("preroll plan new.yaml --from old.yaml --summary");
  CHECK(timesIn(summary, "\nDeployment app") == 20);
  CHECK(!contains(summary, "scale up"));

  repo.write("old.yaml", manyWorkloads(2, "1", true));
  repo.write("new.yaml", manyWorkloads(2, "2", true));
  const std::string apart = repo.shell("preroll plan new.yaml --from old.yaml");
  CHECK(timesIn(apart, "Replaces all 2 pods") == 2);
  CHECK(timesIn(apart, "scale up    new  0") == 1);
}

TEST_CASE("a finding that targets share is one entry, with a count") {
  const Repository repo;
  repo.write("apps/settings.yaml", wrongConfig("settings"));
  for (const std::string cluster : {"a", "b", "c"}) {
    repo.write("clusters/" + cluster + "/apps.yaml",
               "apiVersion: kustomize.toolkit.fluxcd.io/v1\nkind: Kustomization\nmetadata: {name: apps}\n"
               "spec: {path: ./apps, sourceRef: {kind: GitRepository, name: flux-system}}\n");
  }
  repo.commit();
  for (const char* format : {"text", "markdown"}) {
    const std::string text = repo.attempt(fmt::format("preroll lint --format {}", format)).out;
    CHECK(timesIn(text, "apps/settings.yaml:6:9") == 1);
    CHECK(contains(text, "of clusters/a and 2 other targets"));
  }
}

TEST_CASE("a comment fits whatever the change, and says what it leaves out") {
  const Repository repo;
  std::string wrong;
  for (int at = 0; at < 2000; ++at) wrong += wrongConfig(fmt::format("c{}", at));
  repo.write("old.yaml", manyWorkloads(1500, "1", true));
  repo.write("new.yaml", manyWorkloads(1500, "2", true) + wrong);
  const std::string comment = repo.attempt("preroll plan new.yaml --from old.yaml --format markdown").out;
  CHECK(comment.size() < 65'000);
  for (const char* part :
       {"findings left out", "workloads left out", "rollouts left out", "Rolls:** 1500 workloads", "Checked 3500"})
    CHECK(contains(comment, part));
}

TEST_CASE("the comment for one new image is under 5 kB, in however many sizes it runs") {
  const Repository repo;
  for (const int replicas : {2, 3, 5, 8, 12, 30}) {
    std::string text = deployment("web", "images.example.com/a-large-organisation/one-of-its-teams/web:v41");
    replaceAll(text, "replicas: 2", fmt::format("replicas: {}", replicas));
    repo.write(fmt::format("cluster-{}/web.yaml", replicas), text);
  }
  repo.commit();
  const std::string comment = repo.shell("sed -i s/v41/v42/ */web.yaml; preroll plan --base HEAD --format markdown");
  CHECK(comment.size() < 5000);
  for (const char* part : {"Replaces all 30 pods", "…/web:v41 → …/web:v42", "<details>", "more rows are left out"})
    CHECK(contains(comment, part));
}

TEST_CASE("of a long text, the lines that differ are shown") {
  const Repository repo;
  const std::string filler = "    " + std::string(200, 'x') + '\n';
  for (const std::string level : {"low", "high"}) {
    repo.write(
        level + ".yaml",
        fmt::format(
            "apiVersion: v1\nkind: ConfigMap\nmetadata: {{name: settings}}\ndata:\n  file: |\n{0}    level: {1}\n{0}",
            filler, level));
  }
  CHECK(contains(repo.shell("preroll plan high.yaml --from low.yaml"), "lines level: low → level: high\n"));
}

TEST_CASE("a comment on or above a line silences a finding there") {
  const Repository repo;
  const auto warningsWith = [&](const std::string& above, const std::string& beside) {
    std::string text = deployment("web", "app:latest" + beside);
    replaceAll(text, "          image:", above + "          image:");
    repo.write("web.yaml", text);
    return repo.report("preroll lint").warnings;
  };
  CHECK(warningsWith("", "") == "unpinned-image web\n");
  CHECK(warningsWith("", " # preroll: ignore unpinned-image").empty());
  CHECK(warningsWith("  #preroll:  ignore stale-config, unpinned-image: it is built nightly\r\n  # Ask first.\n", "")
            .empty());
  CHECK(warningsWith("", " # preroll: ignore stale-config") == "unpinned-image web\n");
  CHECK(warningsWith("          workingDir: / # preroll: ignore unpinned-image\n", "") == "unpinned-image web\n");
  CHECK(warningsWith("", " # preroll: ignore unpined-image") == "unknown-rule \nunpinned-image web\n");
}

TEST_CASE("the hosts' formats have paths from the top of the repository") {
  const Repository repo;
  repo.write("deploy/web.yaml", wrongConfig("settings"));
  repo.commit();
  for (const std::string format : {"github", "gitlab", "sarif"}) {
    for (const std::string& command : {std::string("cd deploy; preroll lint"), "cd /; preroll lint " + repo.path()})
      CHECK(
          RE2::PartialMatch(repo.attempt(fmt::format("{} --format {}", command, format)).out, "[=\"]deploy/web.yaml"));
  }
}

TEST_CASE("SARIF keeps to GitHub's limit, and a finding cuts a huge name") {
  const Repository repo;
  repo.shell(
      "printf -- '---\\n{apiVersion: v1, kind: ConfigMap, metadata: {name: c%s}, bogus: 1}\\n' {1..25010} >all.yaml");
  const std::string sarif = repo.attempt("preroll lint all.yaml --format sarif").out;
  CHECK(timesIn(sarif, "\"ruleId\"") == 25'000);
  CHECK(contains(sarif, "10 of the least urgent findings are left out"));
  repo.write("long.yaml", wrongConfig(std::string(100'000, 'a')));
  CHECK(repo.attempt("preroll lint long.yaml --format json").out.size() < 5000);
}

TEST_CASE("a report for a stream does not replace the log that the stream goes to") {
  const Repository repo;
  repo.write("web.yaml", deployment("web"));
  const std::string log =
      repo.shell("{ echo earlier; preroll lint web.yaml --output junit=/dev/stdout; echo later; } >log; cat log");
  CHECK(log.starts_with("earlier\n<?xml"));
  CHECK(log.ends_with("no findings.\nlater\n"));
}

TEST_CASE("no word of the user's becomes a link or an emoji in a comment") {
  const Repository repo;
  for (const std::string folder : {"@team", "#1", "GH-2", "!3", ":smile:"})
    repo.write(folder + "/web.yaml", deployment("web", "'app/" + folder + "'"));
  repo.commit();
  repo.shell("sed -i 's/image: .*/image: app:2/' ./*/web.yaml");
  const std::string prose = repo.shell("preroll plan --base HEAD --format markdown | sed '/^```/,/^```/d'");
  CHECK(contains(prose, "team"));
  CHECK(!RE2::PartialMatch(prose, "@team|[^&]#1|GH-2|!3|:smile:"));
}

}  // namespace preroll::testing
