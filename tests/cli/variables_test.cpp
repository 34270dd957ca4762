#include <random>

#include "harness/repository.h"
#include "manifest/edit.h"

using namespace preroll;
using namespace preroll::testing;

namespace {

/// The rule of each error, and "note" for each variable that was left unresolved, in the order of the file.
std::string errorsAndNotesOf(const std::string& manifest) {
  const Scratch scratch;
  const Manifest report =
      parseDocuments("report", runPreroll({"lint", "-", "--format=json"}, scratch.path(), manifest).out);
  std::string verdict;
  for (const Field finding : Field(*report.documents.at(0))["diagnostics"].items()) {
    const std::string_view rule = finding["rule"].string();
    if (finding["severity"].string() != "error" && rule != "unresolved-variable") continue;
    verdict.append(verdict.empty() ? "" : " ").append(rule == "unresolved-variable" ? "note" : rule);
  }
  return verdict;
}

/// A copy of `tree` with `text` in place of the node `target`.
Node withTextAt(const Node& tree, const Node& target, std::string_view text, Arena& arena) {
  if (&tree == &target) return stringNode(text, arena).withKey(tree.key());
  if (tree.isScalar()) return tree;
  std::vector<Node> children;
  for (const Node& child : tree.children()) children.push_back(withTextAt(child, target, text, arena));
  return Node::container(tree.type(), children, arena).withKey(tree.key());
}

void collectValues(const Node& tree, std::vector<const Node*>& values) {
  for (const Node& child : tree.children()) {
    values.push_back(&child);
    collectValues(child, values);
  }
}

}  // namespace

TEST_CASE("an error becomes a note only if some value of the variable could cure it") {
  const auto [lines, verdict] = GENERATE(table<std::string, std::string>({
      {"          command: ${COMMAND}", "note"},
      {"          command: /bin/server --home ${HOME}", "wrong-type"},
      {"          resources: cpu=${CPU}", "wrong-type"},
      {"  minReadySeconds: 1${ZEROS:=0}", "note"},
      {"  minReadySeconds: ${WAIT}s", "wrong-type"},
      {"  minReadySeconds: $${WAIT}", "wrong-type"},
      {"  minReadySeconds: ${WAIT", "wrong-type"},
      {"  minReadySeconds: ${WAIT:=${PAUSE}}", "note"},
      {"  paused: ${PAUSED}", "note"},
      {"  paused: not-${RUNNING}", "wrong-type"},
      {"          imagePullPolicy: If${WHEN}", "note"},
      {"          imagePullPolicy: Seldom${WHEN}", "unsupported-value"},
      {"          resources: {limits: {memory: '${SIZE}Mi'}}", "note"},
      {"          resources: {limits: {memory: '${SIZE}MB'}}", "malformed-value"},
      {"      serviceAccountName: ${TEAM}-web.${ZONE/_/-}", "note"},
      {"      serviceAccountName: Web_${TEAM}", "invalid-name"},
      {"      hostname: " + std::string(64, 'a') + "${N}", "invalid-name"},
      {"  strategy: {rollingUpdate: {maxSurge: '${SURGE}%'}}", "note"},
      {"  strategy: {rollingUpdate: {maxSurge: '${SURGE} pods'}}", "invalid-strategy"},
      {"      hostAliases: [{ip: '10.0.${NET}.1'}]", "note"},
      {"      hostAliases: [{ip: 'host-${NET}'}]", "invalid-address"},
      {"          imgae: ${IMAGE}", "unknown-field"},
      {"          ${KEY}: a", "note"},
      {"          extra-${KEY}: a", "unknown-field"},
      {"          ports: [{name: '${A}', containerPort: 1}, {name: '${A}', containerPort: 2}]",
       "note duplicate-entry note"},
      {"          ports: [{name: '${A}', containerPort: 1}, {name: '${B}', containerPort: 2}]", "note note"},
      {"          volumeMounts: [{name: 'c${A}', mountPath: /a}]\n      volumes: [{name: cache}]", "note"},
      {"          volumeMounts: [{name: 'logs-${A}', mountPath: /a}]\n      volumes: [{name: cache}]",
       "undeclared-reference"},
      {"          volumeMounts: [{name: logs, mountPath: /a}]\n      volumes: [{name: 'cache-${A}'}]",
       "undeclared-reference note"},
      {"          volumeMounts: [{name: a, mountPath: /a, subPath: a, subPathExpr: 'b/${B}'}]\n      volumes: [{name: "
       "a}]",
       "conflicting-fields"},
  }));
  INFO(lines);
  CHECK(errorsAndNotesOf(deployment("web") + lines + '\n') == verdict);
}

TEST_CASE("a selector is compared with labels that have variables") {
  const auto withLabels = [](const std::string& labels) {
    std::string manifest = deployment("web");
    const std::string_view written = " labels: {app: web}";
    return errorsAndNotesOf(manifest.replace(manifest.find(written), written.size(), " labels: " + labels));
  };
  CHECK(withLabels("{app: '${APP}'}") == "note");
  CHECK(withLabels("{'${KEY}': web}") == "note");
  CHECK(withLabels("${LABELS}") == "note");
  CHECK(withLabels("{app: api, version: '${VERSION}'}") == "selector-mismatch note");
  CHECK(contains(withLabels("{app: 'api-${ENV}'}"), "selector-mismatch"));
}

TEST_CASE("a Secret's value is judged by the text around its variables") {
  const std::string secret = "apiVersion: v1\nkind: Secret\nmetadata: {name: keys}\n";
  CHECK(errorsAndNotesOf(secret + "data:\n  a: ${TOKEN}\n") == "note");
  CHECK(errorsAndNotesOf(secret + "data:\n  a: user:${TOKEN}\n") == "malformed-value");
  CHECK(errorsAndNotesOf(
            secret + "type: kubernetes.io/dockerconfigjson\nstringData:\n  .dockerconfigjson: ${LOGIN}\n") == "note");
}

TEST_CASE("a variable in place of any part of a valid manifest is no error") {
  std::mt19937 random(Catch::rngSeed() + 1);
  std::string manifests;
  for (const std::string& file : entriesOf(projectPath("testdata/server/valid"))) {
    const Manifest valid = parseManifest(file, readText(file));
    for (const Object& object : valid.objects) {
      std::vector<const Node*> values;
      collectValues(*object.root, values);
      for (const Node* value : values) {
        const std::string_view text = value->text();
        const std::size_t start = random() % 2 == 0 ? 0 : random() % (text.size() + 1);
        const std::size_t end = random() % 2 == 0 ? text.size() : start + random() % (text.size() - start + 1);
        Arena arena;
        const std::string varied = std::string(text.substr(0, start)) + "${VALUE}" + std::string(text.substr(end));
        manifests += toJson(withTextAt(*object.root, *value, varied, arena)) + '\n';
      }
    }
  }
  const Repository repo;
  repo.write("all.json", manifests);
  const Outcome outcome =
      repo.attempt("preroll lint all.json --format github >report; grep -c ^::notice report; ! grep ^::error report");
  INFO(outcome.out << outcome.err);
  CHECK(outcome.status == 0);
  CHECK(parseInteger(split(outcome.out, '\n').front()) > 1000);
}
