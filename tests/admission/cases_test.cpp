#include <algorithm>

#include "harness/repository.h"
#include "support/format.h"

namespace preroll::testing {
namespace {

std::string filled(const Field& text, const Field& slot = {}) {
  std::string result = fmt::format("#\n{}", text.string());
  replaceAll(result, "@", slot.string());
  replaceAll(result, "NAME", "demo");
  return result;
}

void checkCase(const Field& group, const Field& one) {
  INFO(toJson(*one.node()));
  const Scratch scratch;
  scratch.write("cluster/1.yaml",
                "#\n{apiVersion: v1, kind: Namespace, metadata: {name: demo}}\n---\n{apiVersion: v1, kind: "
                "ServiceAccount, metadata: {name: default, namespace: demo}}\n");
  scratch.write("cluster/2.yaml", filled(group["given"]));
  scratch.write("new.yaml", filled(group["manifest"], one["after"]));
  scratch.write("old.yaml", one["before"] ? filled(group["manifest"], one["before"])
                                          : "{\"apiVersion\": \"v1\", \"kind\": \"List\", \"items\": []}");
  const Outcome outcome = runPreroll({"plan", "new.yaml", "--from", "old.yaml", "--cluster", "cluster",
                                      "--kubernetes-version", "1.34", "--format", "json"},
                                     scratch.path());
  INFO(outcome.err);
  const Manifest report = parseDocuments("report", outcome.out);
  REQUIRE(report.documents.size() == 1);
  std::vector<std::string> found;
  std::string messages;
  for (const Field finding : Field(*report.documents.front())["diagnostics"].items()) {
    found.push_back(
        fmt::format("{} {} {}", finding["severity"].string(), finding["rule"].string(), finding["field"].string()));
    messages += finding["message"].string();
  }
  std::ranges::sort(found);
  CHECK(joined(found, "\n") + (found.empty() ? "" : "\n") == sortedLines(one["finds"]));
  INFO(messages);
  CHECK(contains(messages, filled(one["says"]).substr(2)));
}

}  // namespace

TEST_CASE("each case in testdata/admission gives exactly its findings") {
  for (const std::string& path : entriesOf(projectPath("testdata/admission"))) {
    if (!path.ends_with(".yaml")) continue;
    const Manifest file = parseDocuments(path, readText(path));
    REQUIRE(!file.broken);
    for (const Node* group : file.documents) {
      for (const Field one : Field(*group)["cases"].items()) checkCase(*group, one);
    }
  }
}

}  // namespace preroll::testing
