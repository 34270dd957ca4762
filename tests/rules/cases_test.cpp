// Each file in testdata/rules is named after a rule, and lists variations on that rule's firing example:
//
//   case     what it shows
//   edit     text to replace in the manifest
//   add      more documents for the manifest
//   files    more files, by path
//   old      makes it a plan: text to replace in the example's old side or, if it has none, in the edited manifest
//   args     more arguments
//   says     part of the rule's only finding; without this the rule must be silent
//   outcome  of the first plan
//   invalid  true if the input has an error
#include <algorithm>

#include "diagnostics/catalogue.h"
#include "harness/catch.h"
#include "harness/harness.h"
#include "manifest/reader.h"

namespace preroll::testing {
namespace {

std::string edited(std::string text, const Field& edits) {
  for (const Node& edit : edits.members()) {
    std::size_t at = text.find(edit.key());
    INFO("replacing " << edit.key());
    REQUIRE(at != std::string::npos);
    for (; at != std::string::npos; at = text.find(edit.key(), at + edit.text().size())) {
      text.replace(at, edit.key().size(), edit.text());
    }
  }
  return text;
}

Outcome play(const RuleExample& example, const Field& variation) {
  const Scratch scratch;
  std::string manifest = edited(example.manifest, variation["edit"]);
  if (variation["add"]) manifest.append("---\n").append(variation["add"].string());
  scratch.write("new/" + (example.file.empty() ? "web.yaml" : example.file), manifest);
  for (const auto& [path, text] : example.beside) scratch.write("new/" + path, text);
  for (const Node& file : variation["files"].members()) scratch.write("new/" + std::string(file.key()), file.text());

  std::vector<std::string> args = {"lint", "new"};
  if (variation["old"] || !example.from.empty()) {
    scratch.write("old/web.yaml", edited(example.from.empty() ? manifest : example.from, variation["old"]));
    args = {"plan", "new", "--from", "old"};
  }
  args.emplace_back("--format=json");
  args.insert(args.end(), example.args.begin(), example.args.end());
  for (const Node& arg : variation["args"].items()) args.emplace_back(arg.text());
  return runPreroll(args, scratch.path());
}

void checkVariation(const Rule& rule, const Field& variation) {
  const Outcome outcome = play(describe(rule).fires, variation);
  INFO(rule.name << ": " << variation["case"].string() << "\n" << outcome.err);
  const Manifest parsed = parseDocuments("report.json", outcome.out);
  REQUIRE(parsed.documents.size() == 1);
  const Field report = *parsed.documents.front();

  std::string all;
  std::vector<std::string> said;
  for (const Field finding : report["diagnostics"].items()) {
    const std::string text = std::string(finding["message"].string()).append("; ").append(finding["help"].string());
    all.append(finding["rule"].string()).append(": ").append(text).append("\n");
    if (finding["rule"].string() == rule.name) said.push_back(text);
  }
  INFO(all);
  CHECK(outcome.status == (variation["invalid"].isTrue() ? 1 : 0));
  CHECK(said.size() == (variation["says"] ? 1U : 0U));
  if (variation["says"] && !said.empty()) CHECK(contains(said.front(), variation["says"].string()));
  if (variation["outcome"]) {
    REQUIRE(!report["plans"].items().empty());
    CHECK(std::string(Field(report["plans"].items().front())["outcome"].string()) ==
          std::string(variation["outcome"].string()));
  }
}

void checkRules(bool needRenderers) {
  const std::vector<std::string> paths = entriesOf(projectPath("testdata/rules"));
  REQUIRE(!paths.empty());
  for (const std::string& path : paths) {
    INFO(path);
    const std::size_t start = path.rfind('/') + 1;
    const Rule& rule = *findRule(path.substr(start, path.rfind('.') - start));
    if (describe(rule).fires.beside.empty() == needRenderers) continue;
    const Manifest file = parseDocuments(path, readText(path));
    REQUIRE(file.documents.size() == 1);
    const auto variations = file.documents.front()->children();
    const auto fires = [](const Field variation) { return bool(variation["says"]); };
    CHECK(std::ranges::any_of(variations, fires));
    CHECK(!std::ranges::all_of(variations, fires));
    for (const Field variation : variations) checkVariation(rule, variation);
  }
}

}  // namespace

TEST_CASE("each warning fires on its cases and is silent on its near misses") { checkRules(false); }

TEST_CASE("the same holds for the warnings about charts and overlays", "[renderers]") { checkRules(true); }

}  // namespace preroll::testing
