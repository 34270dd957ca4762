#include "targets/gitops/argocd/templates.h"

#include <re2/re2.h>

#include <algorithm>
#include <map>

#include "manifest/edit.h"
#include "support/format.h"
#include "support/text.h"
#include "targets/render/helm/evaluate.h"

namespace preroll::targets::gitops {
namespace {

using TextEdit = std::function<std::string_view(std::string_view)>;

/// The tree with each key and string that is a template replaced.
Node withTemplatesEdited(const Node& node, const TextEdit& edit, Arena& arena) {
  const auto edited = [&](std::string_view text) { return contains(text, "{{") ? edit(text) : text; };
  if (node.isScalar()) return node.isString() ? Node::scalar(Type::string, edited(node.text())) : node;
  std::vector<Node> children;
  for (const Node& child : node.children())
    children.push_back(withTemplatesEdited(child, edit, arena).withKey(edited(child.key())));
  return Node::container(node.type(), children, arena);
}

/// The older syntax, which leaves a name that it does not know as it is.
std::string withParameters(std::string_view text, const Node& set) {
  std::string result;
  for (std::size_t open = text.find("{{"); open != std::string_view::npos; open = text.find("{{")) {
    const std::size_t close = text.find("}}", open);
    if (close == std::string_view::npos) break;
    const Node* value = set.find(trimmed(text.substr(open + 2, close - open - 2)));
    result.append(text.substr(0, open)).append(value != nullptr ? value->text() : text.substr(open, close + 2 - open));
    text.remove_prefix(close + 2);
  }
  return result.append(text);
}

/// Argo CD has two functions that Helm lacks, so these templates stand in for them.
constexpr std::string_view argoFunctions =
    R"({{ define "normalize" }}{{ regexReplaceAll "[^-a-z0-9.]" (lower .) "-" | trunc 253 | trimAll "-." }}{{ end }})"
    R"({{ define "slug" }}{{ $all := regexReplaceAll "[-.]+" (include "normalize" .text) "-" }})"
    R"({{ $word := regexFind "^.*-" (trunc (add1 .size | int) $all) | trimSuffix "-" }})"
    R"({{ if and .smart (gt (len $all) .size) $word }}{{ $word }}{{ else }}{{ trunc .size $all | trimAll "-" }}{{ end }}{{ end }})";

/// Rewrites the calls of those two in a template, and adds to `definitions` what the calls need.
std::string withArgoFunctions(std::string_view text, std::string& definitions) {
  static const RE2 call(R"((?s)(.*?(?:\{\{-?|[|(=])\s*)(normalize|slugify)\b(?:\s+(\d+))?(?:\s+(true|false))?)");
  std::string result;
  re2::StringPiece rest(text.data(), text.size());
  for (std::string before, name, size, smart; RE2::Consume(&rest, call, &before, &name, &size, &smart);) {
    result += before;
    const std::size_t open = result.rfind("{{");
    const bool isInAction = open != std::string::npos && result.find("}}", open) == std::string::npos;
    if (isInAction && name == "slugify") {
      name += std::to_string(definitions.size());
      definitions += fmt::format(
          R"({{{{ define "{}" }}}}{{{{ include "slug" (dict "text" . "size" {} "smart" {}) }}}}{{{{ end }}}})", name,
          size.empty() ? "50" : size, smart.empty() ? "true" : smart);
    }
    if (isInAction) {
      result += fmt::format(R"(include "{}")", name);
    } else {
      result.append(name).append(size.empty() ? "" : " ").append(size).append(smart.empty() ? "" : " ").append(smart);
    }
  }
  return result.append(rest.data(), rest.size());
}

}  // namespace

std::string normalizedName(std::string_view text) {
  std::string name = lowercase(text);
  RE2::GlobalReplace(&name, "[^-a-z0-9.]", "-");
  name.resize(std::min<std::size_t>(name.size(), 253));
  RE2::GlobalReplace(&name, "^[-.]+|[-.]+$", "");
  return name;
}

Templates::Templates(const Field& spec, const LoadOptions& options, Arena& arena)
    : areGo_(spec["goTemplate"].isTrue()),
      refusesMissingKeys_(std::ranges::count(spec["goTemplateOptions"].items(), "missingkey=error", &Node::text) > 0),
      options_(options),
      arena_(arena) {}

std::vector<std::string> Templates::evaluateGo(const std::vector<std::string_view>& texts,
                                               std::span<const Node> sets) const {
  std::string definitions(argoFunctions);
  std::string calls;
  for (std::size_t index = 0; index < texts.size(); ++index) {
    // The full stop keeps a brace at the text's end apart from those that follow.
    const std::string body = withArgoFunctions(texts[index], definitions);
    definitions += fmt::format(R"({{{{ define "text {}" }}}}{}.{{{{ end }}}})", index, body);
    calls += fmt::format("\n- {{{{ include \"text {}\" . | toJson }}}}", index);
  }
  std::string output;
  try {
    // As text, the parameters are spared Helm's merging of values.
    output = evaluateWithHelm(
        definitions + "\nresults:{{ range (fromJson .Values.all).sets }}" + calls + "{{ end }}\n",
        "all: " + jsonString("{\"sets\":" + toJson(Node::container(Type::list, sets, arena_)) + '}'), options_);
  } catch (const Failure& failure) {
    std::string complaint = failure.what();
    RE2::Replace(&complaint, R"(^.*(?:question\.yaml[:\d]*\)?:? ?)(?:executing "[^"]*" )?)", "");
    // Where Helm stops at a key below a missing one, Argo CD may go on.
    if (contains(complaint, "nil pointer") && !refusesMissingKeys_)
      throw Unavailable("its template reads a parameter that is not there: " + complaint,
                        "guard it with `with` or `dig`");
    throw Failure("its template fails: " + complaint);
  }
  const Manifest parsed = parseDocuments("", std::move(output));
  std::vector<std::string> results;
  for (const Node& result : firstDocument(parsed)["results"].items()) {
    if (refusesMissingKeys_ && contains(result.text(), "<no value>"))
      throw Failure(fmt::format("its template {} reads a parameter that is not there",
                                quote(texts[results.size() % texts.size()])));
    results.emplace_back(result.text().substr(0, result.text().size() - 1));
  }
  if (results.size() != texts.size() * sets.size()) throw Failure("its template fails");
  return results;
}

std::vector<Node> Templates::fill(const Node& tree, std::span<const Node> sets) const {
  std::map<std::string_view, std::size_t> indices;
  std::vector<std::string_view> texts;
  withTemplatesEdited(
      tree,
      [&](std::string_view text) {
        if (indices.emplace(text, texts.size()).second) texts.push_back(text);
        return text;
      },
      arena_);
  if (texts.empty() || sets.empty()) return {sets.size(), tree};

  const std::vector<std::string> results = areGo_ ? evaluateGo(texts, sets) : std::vector<std::string>();
  std::vector<Node> filled;
  for (const Node& set : sets) {
    const std::size_t first = filled.size() * texts.size();
    filled.push_back(withTemplatesEdited(
        tree,
        [&](std::string_view text) {
          return arena_.copy(areGo_ ? results[first + indices.at(text)] : withParameters(text, set));
        },
        arena_));
  }
  return filled;
}

}  // namespace preroll::targets::gitops
