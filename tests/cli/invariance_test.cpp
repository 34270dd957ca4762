// Seeded properties: how an object is spelled, and how many threads read it, changes nothing.

#include <algorithm>
#include <random>

#include "harness/catch.h"
#include "harness/harness.h"
#include "manifest/reader.h"

using namespace preroll;
using namespace preroll::testing;

namespace {

Node shuffled(const Node& node, Arena& arena, std::mt19937& random) {
  if (node.isScalar()) return node;
  std::vector<Node> children;
  for (const Node& child : node.children()) children.push_back(shuffled(child, arena, random));
  if (node.isMap()) std::shuffle(children.begin(), children.end(), random);
  return Node::container(node.type(), children, arena).withKey(node.key());
}

/// Block style, with each line ended by `end`.
std::string asYaml(const Node& node, const std::string& indent, const std::string& end) {
  if (node.children().empty()) return ' ' + toJson(node) + end;
  std::string text = end;
  for (const Node& child : node.children()) {
    text.append(indent).append(node.isMap() ? toJson(Node::scalar(Type::string, child.key())) + ':' : "-");
    text += asYaml(child, indent + "  ", end);
  }
  return text;
}

/// The findings of a run, without their positions.
std::vector<std::string> verdictOn(const std::string& text) {
  const Manifest report = parseDocuments("report", runPreroll({"lint", "-", "--format", "json"}, "/", text).out);
  std::vector<std::string> verdict;
  for (const Field finding : Field(*report.documents.at(0))["diagnostics"].items()) {
    if (finding["severity"].string() != "error") continue;
    verdict.push_back(std::string(finding["rule"].string()) + ' ' + std::string(finding["field"].string()));
  }
  std::sort(verdict.begin(), verdict.end());
  return verdict;
}

/// Valid and invalid objects from the recorded cases.
std::vector<Manifest> samples() {
  std::vector<Manifest> manifests;
  for (const std::string& folder : entriesOf(projectPath("testdata/cases"))) {
    Manifest manifest = parseManifest("sample", readText(entriesOf(folder).back()));
    const std::string_view text = manifest.source->text();
    const bool plain = text.size() < 2000 && !contains(text, "\\") && !contains(text, "items");
    if (plain && manifest.diagnostics.empty() && manifest.objects.size() == 1) manifests.push_back(std::move(manifest));
  }
  return manifests;
}

}  // namespace

TEST_CASE("an object gets one verdict as YAML or JSON, in any key order, with any line ends") {
  const std::vector<Manifest> manifests = samples();
  std::string asWritten;
  for (const Manifest& manifest : manifests) asWritten.append("---\n").append(manifest.source->text()).append("\n");
  const std::vector<std::string> expected = verdictOn(asWritten);
  REQUIRE(expected.size() > 15);

  for (unsigned seed = 1; seed <= 8; ++seed) {
    std::mt19937 random(seed);
    Arena arena;
    std::string json;
    std::string yaml;
    const std::string end = seed % 2 == 0 ? "\r\n" : "\n";
    for (const Manifest& manifest : manifests) {
      json += toJson(shuffled(*manifest.objects[0].root, arena, random)) + end;
      yaml += "---" + asYaml(shuffled(*manifest.objects[0].root, arena, random), "", end);
    }
    INFO("seed " << seed);
    CHECK(verdictOn(json) == expected);
    CHECK(verdictOn(yaml) == expected);
  }
}

TEST_CASE("output is the same at any number of threads") {
  const Scratch scratch;
  const std::string before = readText(projectPath("testdata/examples/web-v1.yaml"));
  const std::string after = readText(projectPath("testdata/examples/web-v2.yaml"));
  const auto inNamespace = [](std::string text, int number) {
    const std::size_t name = text.find("name: web");
    return "---\n" + text.replace(name, 9, "name: web" + std::to_string(number));
  };
  std::string oldStream;
  std::string newStream;
  for (int i = 0; i < 1200; ++i) {
    oldStream += inNamespace(before, i);
    newStream += inNamespace(i % 50 == 0 ? after : before, i) + (i % 170 == 0 ? "unknown: 1\n" : "");
    if (i < 200) scratch.write("new/file" + std::to_string(i) + ".yaml", inNamespace(after, -i) + "a: 1\na: 2\n");
  }
  scratch.write("old/stream.yaml", oldStream);
  scratch.write("new/stream.yaml", newStream);

  const auto planWith = [&](const char* jobs) {
    return runPreroll({"plan", "new", "--from", "old", "--format", "json", "--jobs", jobs}, scratch.path());
  };
  const Outcome alone = planWith("1");
  const Outcome together = planWith("5");
  CHECK(alone.status == 1);
  CHECK(together.status == 1);
  CHECK(together.err.empty());
  CHECK(contains(alone.out, "\"rollout\""));
  CHECK((alone.out == together.out));
}
