#include "appliers/applier.h"
#include "appliers/request/send.h"
#include "harness/catch.h"
#include "harness/harness.h"
#include "manifest/reader.h"
#include "support/failure.h"
#include "support/format.h"

namespace preroll::validate {
namespace {

using Strings = std::vector<std::string>;

std::string replaced(std::string text, std::string_view slot, std::string_view value) {
  for (std::size_t at = text.find(slot); at != std::string::npos; at = text.find(slot, at + value.size())) {
    text.replace(at, slot.size(), value);
  }
  return text;
}

Diagnostics judge(const std::string& manifest, const CustomSchemas& schemas, const std::string& old = {},
                  const api::Server& server = {.version = {34}}) {
  const Manifest after = parseManifest("after", "#\n" + manifest);
  const Manifest before = parseManifest("before", "#\n" + old);
  REQUIRE(!after.objects.empty());
  Diagnostics diagnostics;
  Arena arena;
  for (const Object& object : after.objects) {
    const appliers::Pair pair{old.empty() ? nullptr : &before.objects.at(0), &object};
    appliers::send(appliers::kubectlStep(pair, server.applyMode), server, schemas, arena, diagnostics);
  }
  return diagnostics;
}

Strings summary(const Diagnostics& diagnostics) {
  Strings lines;
  for (const Diagnostic& finding : diagnostics)
    lines.push_back(fmt::format("{} {}", name(finding.rule), finding.field.text()));
  return lines;
}

void checkGroup(const Field& group) {
  const Manifest given = parseManifest("given", std::string(group["given"].string()));
  CustomSchemas schemas;
  for (const Object& object : given.objects) schemas.addDefinition(object);
  const std::string manifest(group["manifest"].string());
  for (const Field one : group["cases"].items()) {
    INFO(toJson(*one.node()));
    const auto side = [&](const Field& slot) {
      return slot ? replaced(replaced(manifest, "@", slot.string()), "NAME", "demo") : "";
    };
    api::Server server{.version = {34}};
    if (one["serverSide"].isTrue()) server.applyMode = api::ApplyMode::serverSide;
    Strings expected;
    for (const Field finding : one["finds"].items()) expected.emplace_back(finding.string());
    CHECK(summary(judge(side(one["after"]), schemas, side(one["before"]), server)) == expected);
  }
}

std::string readFile(const std::string& path) { return testing::readText(path); }

Strings againstFile(std::string_view name, std::string_view schema, std::string_view spec) {
  const testing::Scratch scratch;
  CustomSchemas schemas;
  schemas.addFile(scratch.write(name, schema), readFile);
  return summary(
      judge(fmt::format("{{apiVersion: a.io/v1, kind: A, metadata: {{name: a}}, spec: {}}}", spec), schemas));
}

}  // namespace

TEST_CASE("each case in testdata/applies gives exactly its findings") {
  for (const std::string& path : testing::entriesOf(testing::projectPath("testdata/applies"))) {
    if (!path.ends_with(".yaml")) continue;
    const Manifest file = parseDocuments(path, testing::readText(path));
    REQUIRE(!file.broken);
    for (const Node* group : file.documents) checkGroup(*group);
  }
}

TEST_CASE("a catalogue's file is found by either layout, and only for its own group") {
  const std::string_view schema = R"({"properties": {"spec": {"type": ["integer", "null"]}}})";
  CHECK(againstFile("a.io/a_v1.json", schema, "1").empty());
  CHECK(againstFile("a.io/a_v1.json", schema, "x") == Strings{"wrong-type spec"});
  CHECK(againstFile("v1.34.0/a-a-v1.json", schema, "x") == Strings{"wrong-type spec"});
  CHECK(againstFile("b.io/a_v1.json", schema, "x") == Strings{"no-schema kind"});
  CHECK_THROWS_AS(againstFile("notes.yaml", "just: text", "1"), Failure);
}

TEST_CASE("an OpenAPI document's references are followed") {
  const std::string_view document = R"({"openapi": "3.0.0", "components": {"schemas": {
      "A": {"x-kubernetes-group-version-kind": [{"group": "a.io", "version": "v1", "kind": "A"}],
            "properties": {"spec": {"allOf": [{"$ref": "#/components/schemas/Tree"}]}}},
      "Tree": {"type": "object", "properties": {"left": {"$ref": "#/components/schemas/Tree"}}}}}})";
  CHECK(againstFile("openapi.json", document, "{left: {left: {}}}").empty());
  CHECK(againstFile("openapi.json", document, "{left: {lfet: {}}}") == Strings{"unknown-field spec.left.lfet"});
}

TEST_CASE("a schema that never ends gives a note and no error") {
  const std::string_view schema = R"({"oneOf": [{"$ref": "#"}, {"$ref": "#"}], "properties": {"spec": {}}})";
  CHECK(againstFile("a.io/a_v1.json", schema, "1") == Strings{"unchecked-schema-rule kind"});
}

TEST_CASE("a live claim can grow only once it is bound") {
  const std::string claim = R"({apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: a, LIVE},
      spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: SIZE}}}, status: {phase: PHASE}})";
  const std::string live = replaced(replaced(claim, "LIVE", "uid: u, resourceVersion: '1'"), "SIZE", "1Gi");
  const std::string grown = replaced(replaced(claim, "LIVE", ""), "SIZE", "2Gi");
  CHECK(judge(grown, {}, replaced(live, "PHASE", "Bound")).empty());
  CHECK(summary(judge(grown, {}, replaced(live, "PHASE", "Pending"))) ==
        Strings{"immutable-field spec.resources.requests[storage]"});
}

TEST_CASE("a live object's managedFields do not hide a merge that the server refuses") {
  const std::string deployment = R"({apiVersion: apps/v1, kind: Deployment, metadata: {name: a, LIVE},
      spec: {strategy: {type: TYPE}, selector: {matchLabels: {app: a}},
             template: {metadata: {labels: {app: a}}, spec: {containers: [{name: c, image: "c:1"}]}}}})";
  const std::string_view record =
      "uid: u, resourceVersion: '1', managedFields: [{operation: Apply, fieldsV1: {'f:spec': {'f:selector': {}}}}]";
  const std::string live = replaced(replaced(deployment, "LIVE", record), "TYPE", "RollingUpdate");
  const std::string changed = replaced(replaced(deployment, "LIVE", ""), "TYPE", "Recreate");
  api::Server server{.version = {34}};
  server.applyMode = api::ApplyMode::serverSide;
  CHECK(summary(judge(changed, {}, live, server)) == Strings{"invalid-after-merge spec.strategy.rollingUpdate"});
}

TEST_CASE("the size limit falls on the byte where the server's does") {
  const auto ofSize = [](std::size_t size) {
    return summary(
        judge(fmt::format(R"({{apiVersion: v1, kind: ConfigMap, metadata: {{name: big}}, data: {{a: "<\n{}"}}}})",
                          std::string(size, 'x')),
              {}));
  };
  CHECK(ofSize(261968).empty());
  CHECK(ofSize(261969) == Strings{"too-large-to-apply metadata.annotations"});
}

TEST_CASE("no finding shows a Secret's values") {
  const std::string secret = "{apiVersion: v1, kind: Secret, metadata: {name: a}, immutable: true, ";
  const Diagnostics found = judge(secret + "stringData: {a: 271828, b: x271828}, data: {c: 271828x}}", {},
                                  secret + "stringData: {b: y271828}}");
  CHECK(found.size() == 3);
  for (const Diagnostic& finding : found) CHECK(!contains(finding.message + finding.help, "271828"));
}

}  // namespace preroll::validate
