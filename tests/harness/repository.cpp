#include "harness/repository.h"

#include <set>

#include "harness/recorded.h"

namespace preroll::testing {
namespace {

std::string linesOf(const Field& list, std::string (*describeItem)(const Field&)) {
  std::multiset<std::string> lines;
  for (const Field item : list.items()) lines.insert(describeItem(item));
  std::string text;
  for (const std::string& line : lines) text += line.empty() ? "" : line + '\n';
  return text;
}

std::string at(const Field& item, std::string_view key) { return std::string(item[key].node()->text()); }

}  // namespace

std::string sortedLines(const Field& list, std::string_view prefix) {
  std::multiset<std::string_view> lines;
  for (const Node& line : list.items()) lines.insert(line.text());
  std::string text;
  for (const std::string_view line : lines) text.append(prefix).append(line).push_back('\n');
  return text;
}

Outcome Repository::attempt(const std::string& script) const {
  return runShell(R"(unset "${!GIT_@}"
    export GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1 GIT_{AUTHOR,COMMITTER}_{NAME=test,EMAIL=test@example.com}
    export PATH=$PWD/bin:$PATH KUBECONFIG=/dev/null
    )" + script,
                  path());
}

std::string Repository::shell(const std::string& script) const {
  const Outcome outcome = attempt(script);
  INFO(script << '\n' << outcome.out << outcome.err);
  REQUIRE(outcome.status == 0);
  return outcome.out;
}

Summary Repository::report(const std::string& command) const {
  const Outcome outcome = attempt(command + " --format json");
  const Manifest json = parseDocuments("report", outcome.out);
  INFO(command << '\n' << outcome.err);
  REQUIRE(json.documents.size() == 1);
  const Field root = *json.documents.front();
  const auto error = [](const Field& d) {
    return at(d, "severity") == "error" ? at(d, "file") + ':' + at(d, "line") + ':' + at(d, "column") : "";
  };
  const auto failing = [](const Field& d) {
    return at(d, "severity") == "error" ? ruleAndField(d["rule"].string(), d["field"].string()) : "";
  };
  const auto warning = [](const Field& d) {
    return at(d, "severity") == "warning" ? at(d, "rule") + ' ' + at(d, "name") : "";
  };
  const auto change = [](const Field& c) {
    return at(c, "action") + ' ' + at(c, "kind") + ' ' + at(c, "name") + ' ' + at(c, "applier");
  };
  const auto note = [](const Field& d) { return at(d, "severity") == "note" ? at(d, "rule") : ""; };
  const auto plan = [](const Field& p) { return at(p, "target") + ' ' + at(p, "name") + ' ' + at(p, "change"); };
  const auto causes = [](const Field& p) {
    std::string places;
    for (const Field c : p["causes"].items()) places += c["line"] ? ' ' + at(c, "file") + ':' + at(c, "line") : "";
    return places.empty() ? "" : at(p, "name") + places;
  };
  const auto skip = [](const Field& s) { return at(s, "file") + ": " + at(s, "reason"); };
  const auto newFinding = [](const Field& d) { return d["new"].isTrue() ? toJson(*d.node()) : ""; };
  const auto activePlan = [](const Field& p) {
    return isAmong(at(p, "change"), {"none", "rejected"}) ? "" : toJson(*p.node());
  };
  const auto whole = [](const Field& c) { return toJson(*c.node()); };
  return {.outcome = outcome,
          .errors = linesOf(root["diagnostics"], error),
          .failing = linesOf(root["diagnostics"], failing),
          .warnings = linesOf(root["diagnostics"], warning),
          .notes = linesOf(root["diagnostics"], note),
          .plans = linesOf(root["plans"], plan),
          .changes = linesOf(root["changes"], change),
          .causes = linesOf(root["plans"], causes),
          .skipped = linesOf(root["skipped"], skip),
          .brought = linesOf(root["diagnostics"], newFinding) + linesOf(root["plans"], activePlan) +
                     linesOf(root["changes"], whole),
          .objects = root["summary"]["objects"].integer(0)};
}

void Repository::program(const std::string& name, const std::string& script) const {
  write("bin/" + name, "#!/bin/bash\n" + script + '\n');
  shell("chmod +x bin/" + name);
}

}  // namespace preroll::testing
