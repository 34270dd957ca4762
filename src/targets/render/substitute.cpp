#include "targets/render/substitute.h"

#include <algorithm>
#include <functional>

#include "manifest/edit.h"
#include "manifest/findings.h"
#include "manifest/scalar.h"
#include "manifest/variables.h"
#include "support/base64.h"
#include "support/format.h"

namespace preroll::targets {
namespace {

Node withVariables(const Node& document, const Source& source, const Variables& variables, Arena& arena) {
  return withScalars(document, arena, [&](const Node& node, const Node& parent) {
    const bool isShellText = parent.key() == "command" || parent.key() == "args";
    if (isShellText || !hasVariable(node.text())) return node;
    const std::string_view text = arena.copy(substituted(node.text(), variables));
    // The value lands in YAML text, so without quotes it has the type that it spells.
    const bool isPlain = source.isPlainAt(node.position());
    return Node::scalar(isPlain ? scalar::typeOf(text) : Type::string, text, node.position());
  });
}

bool isEncrypted(const Node* document) { return static_cast<bool>(Field(*document)["sops"]["mac"]); }

Node asIfDecrypted(const Node& document, Arena& arena) {
  const Node bare = withValue(document, {"sops"}, std::nullopt, arena);
  return withScalars(bare, arena, [&](const Node& node, const Node& parent) {
    if (!node.text().starts_with("ENC[")) return node;
    // A JSON object passes for a value of every type of Secret. This one changes when the ciphertext does.
    const std::string standIn = fmt::format(R"({{"encrypted":{}}})", std::hash<std::string_view>()(node.text()));
    if (parent.key() == "data" || parent.key() == "binaryData")
      return Node::scalar(Type::string, arena.copy(encodeBase64(standIn)), node.position());
    if (parent.key() == "stringData") return Node::scalar(Type::string, arena.copy(standIn), node.position());
    // Anywhere else, pass it off as a variable, so that an error that depends on it becomes a note.
    return Node::scalar(Type::string, "${ENCRYPTED}", node.position());
  });
}

}  // namespace

bool refusesSubstitution(const Field& root) {
  constexpr std::string_view mark = "kustomize.toolkit.fluxcd.io/substitute";
  return root["metadata"]["annotations"][mark].string() == "disabled" ||
         root["metadata"]["labels"][mark].string() == "disabled";
}

void substitute(Manifest& manifest, const Variables& variables) {
  const bool hasVariables = !variables.empty() && hasVariable(manifest.source->text());
  if (!hasVariables && std::ranges::none_of(manifest.documents, isEncrypted)) return;

  Arena& arena = manifest.arenas.emplace_back();
  const std::size_t knownFindings = manifest.diagnostics.size();
  Diagnostics notes;
  manifest.objects.clear();
  for (const Node*& document : manifest.documents) {
    const bool encrypted = isEncrypted(document);
    Node root = encrypted ? asIfDecrypted(*document, arena) : *document;
    if (hasVariables && !root.isScalar() && !refusesSubstitution(root))
      root = withVariables(root, *manifest.source, variables, arena);
    document = root.storedIn(arena);

    const std::size_t first = manifest.objects.size();
    collectObjects(*document, manifest);
    if (!encrypted || first == manifest.objects.size()) continue;
    const Object& object = manifest.objects[first];
    Findings(object, notes)
        .report(RuleId::encryptedValues, object["kind"], "its values are encrypted with SOPS, so they were not checked",
                "to check them too, pipe the output of `sops --decrypt` into `preroll lint -`");
  }
  // Collecting again has repeated what the first reading found.
  manifest.diagnostics.resize(knownFindings);
  append(manifest.diagnostics, std::move(notes));
}

}  // namespace preroll::targets
