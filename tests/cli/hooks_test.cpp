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
