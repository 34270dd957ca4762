// The commands and files that the manual and the help show without an output. Those with one are in cli/sessions_test.

#include <re2/re2.h>

#include <set>

#include "harness/repository.h"

using namespace preroll::testing;

namespace {

/// The first group of each match.
std::vector<std::string> matchesIn(const std::string& text, const RE2& pattern) {
  std::vector<std::string> matches;
  re2::StringPiece rest(text);
  for (std::string match; RE2::FindAndConsume(&rest, pattern, &match);) matches.push_back(match);
  return matches;
}

std::string manual() {
  std::string text = readText(projectPath("README.md"));
  for (const std::string& page : entriesOf(projectPath("docs"))) {
    if (page.ends_with(".md") && !page.ends_with("/rules.md")) text += readText(page);
  }
  return text;
}

std::vector<std::string> yamlBlocksWith(std::string_view part) {
  std::vector<std::string> blocks = matchesIn(manual(), "(?s)```yaml\n(.*?)```");
  std::erase_if(blocks, [&](const std::string& block) { return !contains(block, part); });
  REQUIRE(!blocks.empty());
  return blocks;
}

std::set<std::string> shownCommands() {
  std::string text = manual();
  for (const char* command : {"", "lint", "plan", "simulate", "snapshot", "explain", "completion"}) {
    text += runShell(std::string("preroll ") + command + " --help", "/").out;
  }
  const std::string call =
      "(?:helm [^`\n]*|source <\\()?preroll (?:lint|plan|simulate |snapshot|explain|completion )[^`\n]*";
  std::set<std::string> commands;
  for (const std::string& pattern : {"`(" + call + ")`", "(?m)^ *(?:- )?(" + call + ")$"}) {
    for (std::string command : matchesIn(text, pattern)) {
      for (const auto& [placeholder, value] : {std::pair{R"(\[PATH\.\.\.\])", "web.yaml"},
                                               {"OLD", "old.yaml"},
                                               {"REV$", "main"},
                                               {"SCENARIO|FILE", "scenario.yaml"},
                                               {R"(\[RULE\])", "unknown-field"},
                                               {"SHELL", "bash"}}) {
        RE2::GlobalReplace(&command, placeholder, value);
      }
      commands.insert(command);
    }
  }
  return commands;
}

}  // namespace

TEST_CASE("every command that the manual or the help shows passes") {
  const Repository repo;
  const std::string web = readText(projectPath("testdata/examples/web-v2.yaml"));
  for (const char* name : {"web.yaml", "new.yaml", "deploy/web.yaml"}) repo.write(name, web);
  repo.write("old.yaml", readText(projectPath("testdata/examples/web-v1.yaml")));
  repo.write("state.yaml", readText(projectPath("testdata/cli/plan-live-state/deployment.yaml")));
  repo.write("scenario.yaml", yamlBlocksWith("brokenImages").front());
  repo.write("charts/README.md", "");
  repo.write("cluster.json", R"({"apiVersion": "v1", "kind": "List", "items": []})");
  repo.write(".gitignore", "state.yaml\n");
  repo.program("kubectl",
               R"([[ $1 == version ]] && echo '{"serverVersion": {"gitVersion": "v1.34.3"}}' || cat state.yaml)");
  repo.program("helm", "cat web.yaml");
  repo.commit();

  const std::set<std::string> commands = shownCommands();
  CHECK(commands.size() > 20);
  for (const std::string& command : commands) {
    repo.shell("set -o pipefail; base=main; " + command);
  }
  repo.shell("test -s quality.json -a -s junit.xml -a -s preroll.sarif -a -s comment.md");
}

TEST_CASE("the manual's annotation silences its rules") {
  const Repository repo;
  std::string text = deployment("web", "app:latest");
  repo.write("web.yaml", text);
  CHECK(contains(repo.shell("preroll lint"), "unpinned-image"));
  const std::string_view metadata = "metadata:\n";
  repo.write("web.yaml", text.replace(text.find(metadata), metadata.size(), yamlBlocksWith("preroll/ignore").front()));
  CHECK(contains(repo.shell("preroll lint"), "no findings"));
}

TEST_CASE("the manual's comment silences its rule") {
  const Repository repo;
  std::string text = deployment("web");
  std::string lines = yamlBlocksWith("# preroll: ignore").front();
  preroll::replaceAll(lines, "\nimage", "\n          image");
  preroll::replaceAll(text, "image: app:1\n", lines);
  repo.write("web.yaml", text);
  CHECK(contains(text, "app:latest"));
  CHECK(contains(repo.shell("preroll lint"), "no findings"));
}

TEST_CASE("the manual's own rule stops the commit that breaks it, and one that mistypes it") {
  const Repository repo;
  repo.shell("cp -r '" + projectPath("testdata/examples/policy") + "/.' .");
  repo.commit();
  const std::string hook = "preroll plan --base HEAD --only-new";
  repo.write("apps/more.yaml", "{apiVersion: v1, kind: ConfigMap, metadata: {name: more}}");
  CHECK(repo.report(hook).outcome.status == 0);
  repo.shell("sed -i s/web:1.4/web:1.5/ apps/web.yaml");
  CHECK(repo.report(hook).failing == "denied-by-policy spec.replicas\n");
  repo.shell("sed -i -e 's/replicas: 1/replicas: 2/' -e /team:/d apps/web.yaml");
  CHECK(repo.report(hook).failing == "denied-by-policy metadata\n");
  repo.shell("sed -i 's/>= 2/=> 2/' policies/*");
  CHECK(repo.report("preroll lint policies").errors == "policies/team-rules.yaml:9:19\n");
}

TEST_CASE("the README's repository gives the answer that it shows", "[renderers]") {
  const Repository repo;
  repo.shell("mkdir -p testdata/examples && cp -r '" + projectPath("testdata/examples/fleet") + "' testdata/examples");
  repo.commit();
  const std::string session = matchesIn(manual(), "(?s)```shell-session\n(.*?)```").front();
  std::string script;
  for (const std::string& command : matchesIn(session, R"((?m)^\$ (.*\n))")) script += command;
  CHECK(repo.shell(script) == session.substr(session.find('\n', session.rfind("\n$ ") + 1) + 1));
}

TEST_CASE("the manual's GitLab job keeps one comment") {
  const preroll::Manifest file = preroll::parseDocuments("", yamlBlocksWith("after_script").front());
  const preroll::Field job = preroll::Field(*file.documents.front())["preroll"];
  const Repository repo;
  repo.write("web.yaml", deployment("web"));
  repo.write(".git-notes", "[]");
  repo.program("curl", R"sh(case "${@: -1}" in
    */user) echo '{"id": 5}' ;;
    *per_page*) cat .git-notes ;;
    *) echo "$7 ${@: -1}" >>calls ;;
  esac)sh");
  repo.commit();
  repo.write("web.yaml", deployment("web", "app:2"));
  std::string script =
      "set -e; CI_MERGE_REQUEST_DIFF_BASE_SHA=main CI_MERGE_REQUEST_PROJECT_ID=1 CI_MERGE_REQUEST_IID=7\n";
  for (const char* key : {"script", "after_script"}) {
    for (const preroll::Node& line : job[key].items()) script.append(line.text()).push_back('\n');
  }
  repo.shell(script);
  repo.shell(
      "jq -n --rawfile body comment.md '[{id: 1, $body, author: {id: 4}}, {id: 2, $body, author: {id: 5}}]' "
      ">.git-notes");
  repo.shell(script);
  CHECK(repo.shell("cat calls") ==
        "POST /projects/1/merge_requests/7/notes\nPUT /projects/1/merge_requests/7/notes/2\n");
}

TEST_CASE("the manual's pre-commit configurations work") {
  const Repository hooks;
  // The hooks' build has a test of its own, so here it is as if done.
  hooks.write(".pre-commit-hooks.yaml", readText(projectPath(".pre-commit-hooks.yaml")));
  hooks.write("tools/hook", "#!/bin/sh\nexec preroll \"$@\"\n");
  hooks.shell("chmod +x tools/hook");
  hooks.commit();
  for (std::string configuration : yamlBlocksWith("repos:")) {
    RE2::Replace(&configuration, R"(https:\S*)", "file://" + hooks.path());
    RE2::Replace(&configuration, "REVISION\n", hooks.shell("git rev-parse HEAD"));
    const Repository repo;
    repo.write(".pre-commit-config.yaml", configuration);
    repo.write("policies/bounds.yaml", "{apiVersion: v1, kind: ConfigMap, metadata: {name: bounds}}");
    repo.write("web.yaml", deployment("web"));
    repo.commit();
    repo.write("web.yaml", deployment("web", "app:2"));
    const std::string run = "PRE_COMMIT_HOME=" + hooks.path() + "/cache pre-commit run --all-files";
    CHECK(contains(repo.shell(run), "app:1 → app:2"));
  }
}
