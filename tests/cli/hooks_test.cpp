#include "harness/repository.h"

using namespace preroll::testing;

namespace {

/// Commits through the real pre-commit, which clones the hooks from `hookFiles` of this project.
void checkHooks(const std::string& suffix, const std::string& hookFiles) {
  const Repository hooks;
  hooks.shell("cd '" + projectPath(".") + "' && cp -r --parents .pre-commit-hooks.yaml " + hookFiles + " " +
              hooks.path());
  hooks.commit();
  const Repository repo;
  repo.write(".pre-commit-config.yaml",
             "repos:\n- repo: file://" + hooks.path() + "\n  rev: " + hooks.shell("git rev-parse HEAD") +
                 "  hooks: [{id: preroll-lint" + suffix + "}, {id: preroll-plan" + suffix + "}]\n");
  repo.write("web.yaml", deployment("web"));
  repo.write("db.yaml", deployment("db"));
  const auto commit = [&](const std::string& change) {
    const Outcome outcome =
        repo.attempt("export PRE_COMMIT_HOME=" + hooks.path() + "/cache; " + change + " && git commit -qam change");
    UNSCOPED_INFO(outcome.out << outcome.err);
    return outcome;
  };
  REQUIRE(commit("git init -q && pre-commit install && git add .").status == 0);
  const Outcome rollout = commit("sed -i s/app:1/app:2/ web.yaml");
  CHECK(rollout.status == 0);
  CHECK(contains(rollout.err, "app:1 → app:2"));
  CHECK(contains(commit("git rm -q db.yaml").err, "Deployment db"));
  const std::string run = "PRE_COMMIT_HOME=" + hooks.path() + "/cache pre-commit run ";
  CHECK(contains(repo.shell(run + "--from-ref HEAD~2 --to-ref HEAD"), "app:1 → app:2"));
  CHECK(!contains(repo.shell(run + "--hook-stage post-commit"), "preroll"));
  const Outcome refused = commit("sed -i 's/replicas: 2/replicas: -2/' web.yaml");
  CHECK(refused.status == 1);
  CHECK(contains(refused.err, "web.yaml:6:13: error"));
}

}  // namespace

TEST_CASE("the hooks for an installed program") { checkHooks("-system", ""); }

// Hidden, since it compiles the whole program: run it with `sources_tests '[build]'`.
TEST_CASE("the hooks that build the program", "[.][build]") {
  checkHooks("", "CMakeLists.txt cmake rules schemas src tools");
}

TEST_CASE("the action annotates, writes its reports and fails on an error") {
  const Repository repo;
  repo.write("my app/web.yaml", deployment("web"));
  repo.commit();
  repo.shell("sed -i s/app:1/app:2/ 'my app/web.yaml' && mkdir -p .git/preroll/bin && ln -s " + binaryPath() +
             " .git/preroll/bin");
  const std::string action = "RUNNER_TEMP=.git GITHUB_OUTPUT=.git/output GITHUB_STEP_SUMMARY=.git/summary '" +
                             projectPath("tools/action") + "' check";
  CHECK(contains(repo.shell("INPUT_PATHS='my app' INPUT_BASE=HEAD INPUT_ARGS= " + action),
                 "::notice file=my app/web.yaml,"));
  CHECK(contains(repo.shell("cat .git/summary"), "| Deployment web |"));
  CHECK(contains(repo.shell(". .git/output && cat $sarif"), "2.1.0"));
  CHECK(repo.attempt("INPUT_PATHS= INPUT_BASE=HEAD INPUT_ARGS=$'--min-available\\n3' " + action).status == 1);
}

TEST_CASE("the action plans a pull request's merge against its first parent") {
  const Repository repo;
  repo.write("web.yaml", deployment("web"));
  repo.commit();
  const std::string prepare = "mkdir -p .git/preroll/bin && ln -s " + binaryPath() + R"sh( .git/preroll/bin
    echo "{\"sha\": \"$(git rev-parse HEAD)\"}" >.git/event && git tag stale
    git checkout -qb topic && sed -i s/app:1/app:2/ web.yaml && git commit -qam topic
    git checkout -q main && echo '{apiVersion: v1, kind: ConfigMap, metadata: {name: A_}}' >theirs.yaml && git add . && git commit -qm theirs
    git checkout -q --detach && git merge -q --no-ff topic -m merge)sh";
  repo.shell(prepare);
  const auto action = [&](const std::string& settings) {
    return repo.attempt(
        "RUNNER_TEMP=.git GITHUB_OUTPUT=.git/output GITHUB_STEP_SUMMARY=.git/summary GITHUB_EVENT_PATH=.git/event "
        "GITHUB_EVENT_NAME=pull_request GITHUB_BASE_REF=main GITHUB_SHA=$(git rev-parse HEAD) INPUT_PATHS= "
        "INPUT_ARGS=--only-new " +
        settings + " '" + projectPath("tools/action") + "' check");
  };
  CHECK(action("INPUT_BASE=missing").status == 2);
  CHECK(repo.attempt("test -s .git/output").status == 1);
  // The clone has no origin/main, as a shallow one has not.
  for (const char* base : {"INPUT_BASE=origin/main", "INPUT_BASE=$(git rev-parse stale)"}) {
    const Outcome outcome = action(base);
    CHECK(outcome.status == 0);
    CHECK(contains(outcome.out, "Replaces all 2 pods"));
  }
  CHECK(action("INPUT_BASE=stale").status == 1);
  repo.shell("git checkout -q main");
  CHECK(contains(action("INPUT_BASE=main GITHUB_EVENT_NAME=pull_request_target").out, "no change to plan"));
}

TEST_CASE("the action keeps one comment") {
  const Repository repo;
  // It answers as gh does, with the comments in a file.
  repo.program("gh", R"sh(case "$*" in
    "api user"*) exit 1 ;;
    *--paginate*) jq -r "${@: -1}" comments.json ;;
    *) echo "$4 $5" >>calls && cp "${7#body=@}" posted ;;
  esac)sh");
  repo.write("report.md", "### preroll: passes\n");
  const auto comment = [&](const std::string& report) {
    repo.shell(
        "RUNNER_TEMP=. GITHUB_REPOSITORY=shop/platform GITHUB_WORKFLOW=ci GITHUB_JOB=plan INPUT_PATHS= INPUT_ARGS= "
        "PULL_REQUEST=7 REPORT=" +
        report + " '" + projectPath("tools/action") + "' comment");
  };
  repo.write("comments.json", "[]");
  comment("report.md");
  CHECK(contains(repo.shell("cat posted"), "passes"));
  repo.shell(R"sh(jq -n --rawfile body posted '[{id: 1, $body, user: {login: "visitor", type: "User"}},
    {id: 2, $body, user: {login: "actions", type: "Bot"}}]' >comments.json)sh");
  comment("");
  CHECK(repo.shell("cat calls") ==
        "POST repos/shop/platform/issues/7/comments\nPATCH repos/shop/platform/issues/comments/2\n");
  CHECK(contains(repo.shell("cat posted"), "could not run"));
}
