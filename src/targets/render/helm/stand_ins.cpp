#include "targets/render/helm/stand_ins.h"

#include <re2/re2.h>

#include "api/config_data.h"
#include "api/helm.h"
#include "api/stored.h"
#include "manifest/edit.h"
#include "support/base64.h"
#include "support/format.h"
#include "support/text.h"

namespace preroll::targets {
namespace {

constexpr std::string_view versionMark = "# preroll: rendered by Helm v";

bool isInOperand(char c) { return isAlphanumeric(c) || isWide(c) || c == '_' || c == '.' || c == '$'; }

/// Copies a template, and reads its actions just far enough to tell operands from quoted text and comments.
class Rewriter {
 public:
  explicit Rewriter(std::string_view text) : rest_(text) {}

  std::string run() {
    while (copyThrough("{{")) {
      const std::string_view start = rest_.substr(std::min(rest_.find_first_not_of("- \t\r\n"), rest_.size()));
      start.starts_with("/*") ? void(copyThrough("*/")) : copyAction();
    }
    return std::move(result_);
  }

 private:
  void copy(std::size_t bytes) {
    result_.append(rest_.substr(0, bytes));
    rest_.remove_prefix(std::min(bytes, rest_.size()));
  }

  bool copyThrough(std::string_view mark) {
    const std::size_t at = rest_.find(mark);
    copy(at == std::string_view::npos ? rest_.size() : at + mark.size());
    return at != std::string_view::npos;
  }

  void copyQuoted() {
    std::size_t end = 1;
    while (end < rest_.size() && rest_[end] != rest_[0]) end += rest_[end] == '\\' && rest_[0] != '`' ? 2 : 1;
    copy(end + 1);
  }

  void copyAction() {
    inLookup_ = {false};
    while (!rest_.empty() && !rest_.starts_with("}}") && !rest_.starts_with("-}}")) {
      const char next = rest_.front();
      if (next == '"' || next == '`' || next == '\'') {
        copyQuoted();
      } else if (isInOperand(next)) {
        copyOperand();
      } else {
        if (next == '|' || next == ')') endCommand();
        if (next == ')' && inLookup_.size() > 1) inLookup_.pop_back();
        if (next == '(') inLookup_.push_back(false);
        copy(1);
      }
    }
    endCommand();
  }

  /// The arguments of a `lookup` have become a list, which is now piped on.
  void endCommand() {
    if (inLookup_.back()) result_ += R"( | include "preroll.lookup" | fromJson )";
    inLookup_.back() = false;
  }

  void copyOperand() {
    constexpr std::string_view apis = ".Capabilities.APIVersions";
    const std::string_view operand(rest_.begin(), std::ranges::find_if_not(rest_, isInOperand));
    const std::size_t apisAt = result_.ends_with(')') ? std::string_view::npos : operand.find(apis);
    if (operand == "lookup") {
      inLookup_.back() = true;
      result_ += "list";
    } else if (operand == "now" || operand.starts_with("now.")) {
      result_.append(R"((toDate "2006-01-02T15:04:05" (include "preroll.now" 0)))").append(operand.substr(3));
    } else if (apisAt != std::string_view::npos) {
      const std::size_t end = apisAt + apis.size();
      result_ += fmt::format(R"((slice {0} (include "preroll.firstApi" {0})){1})", operand.substr(0, end),
                             operand.substr(end));
    } else {
      result_ += operand;
    }
    rest_.remove_prefix(operand.size());
  }

  std::string_view rest_;
  std::string result_;
  std::vector<bool> inLookup_;  ///< For each open bracket, whether its current command is a `lookup`.
};

/// As the server would hand it back.
std::string liveJsonOf(const Object& manifest, const Release& release) {
  if (api::isLive(manifest) && manifest.kind != "CustomResourceDefinition") return toJson(*manifest.root);
  Arena arena;
  Object object = api::asStored(manifest, {}, arena);
  if (object.is("", "Secret")) {
    Draft data({}, arena);
    for (const auto& [key, value] : api::contentsOf(manifest)) data.set(key, stringNode(encodeBase64(value), arena));
    object = withValue(withValue(object, {"stringData"}, std::nullopt, arena), {"data"}, data.finish(), arena);
  }
  Draft root(*object.root, arena);
  // A chart asks only whether a CRD is there, and their schemas would pass Helm's limit for a file.
  if (object.isCustomResourceDefinition())
    root.edit("spec", [](Draft& spec) { spec.editItems("versions", [](Draft& version) { version.erase("schema"); }); });
  root.edit("metadata", [&](Draft& metadata) {
    if (!manifest.ns.empty()) metadata.fill("namespace", manifest.ns);
    if (api::isLive(manifest) || manifest.inCrdsFolder || manifest.annotation(api::helmHookKey)) return;
    metadata.edit("labels",
                  [](Draft& labels) { labels.fill("app.kubernetes.io/managed-by", std::string_view("Helm")); });
    metadata.edit("annotations", [&](Draft& annotations) {
      annotations.fill(api::releaseNameKey, std::string_view(release.name));
      annotations.fill(api::releaseNamespaceKey, std::string_view(release.ns));
    });
  });
  return toJson(root.finish());
}

/// Its argument is the list of apiVersion, kind, namespace and name. An empty name asks for a list.
constexpr std::string_view lookupTemplate = R"(
{{- define "preroll.lookup" }}{{ $found := list }}
{{- if ne (len $) 4 }}{{ fail "lookup takes an apiVersion, a kind, a namespace and a name" }}{{ end }}
{{- range list OBJECTS }}
{{- $isNear := or (not (index . 2)) (not (index $ 2)) (eq (index . 2) (index $ 2)) }}
{{- $isNamed := or (not (index $ 3)) (eq (index . 3) (index $ 3)) }}
{{- if and (eq (index . 0) (index $ 0)) (eq (index . 1) (index $ 1)) $isNear $isNamed }}
{{- $found = append $found (index . 4) }}
{{- end }}{{ end }}
{{- if not $found }}{}{{ else if index $ 3 }}{{ first $found }}{{ else }}{"items": [{{ join "," $found }}]}{{ end }}
{{- end }})";

}  // namespace

std::string withStandIns(std::string_view text) { return Rewriter(text).run(); }

bool mayVary(std::string_view text) {
  static const RE2 varying(
      R"(\{\{[^}]*(\b(rand[A-Z]\w*|uuidv4|now|shuffle|gen(CA|PrivateKey|S\w+Cert)\w*|htpasswd|bcrypt|encryptAES)\b|\.Revision))");
  return RE2::PartialMatch(re2::StringPiece(text.data(), text.size()), varying);
}

bool mayTellUpgrade(std::string_view text) { return contains(text, "IsUpgrade") || contains(text, "IsInstall"); }

std::string preludePath() {
  constexpr int depth = 32;
  std::string path = "templates/";
  for (int level = 0; level < depth; ++level) path += "p/";
  return path + "preroll.yaml";
}

std::string preludeFor(const Occasion& occasion, const Release& release) {
  std::string objects;
  for (const Object* object : occasion.inCluster) {
    objects += fmt::format("(list {} {} {} {} {}) ", jsonString(object->apiVersion), jsonString(object->kind),
                           jsonString(object->ns), jsonString(object->name), jsonString(liveJsonOf(*object, release)));
  }
  constexpr std::string_view slot = "OBJECTS";
  std::string prelude(lookupTemplate);
  prelude.replace(prelude.find(slot), slot.size(), objects);
  // Every chart of a release shares one map for .Release.
  return prelude + fmt::format(R"(
{{{{- define "preroll.now" }}}}{{{{ now | date "2006-01-02" }}}}T{0:02}:{1:02}:{1:02}{{{{ end }}}}
{{{{- define "preroll.firstApi" }}}}{{{{ sub (len .) {2} }}}}{{{{ end }}}}
{{{{- $_ := set .Release "Revision" {3} }}}}
{4}{{{{ trimPrefix "v" .Capabilities.HelmVersion.Version }}}}
)",
                               12 + occasion.tick, occasion.tick, occasion.apis.size(), occasion.revision, versionMark);
}

int helmVersionIn(std::string_view output) {
  const std::size_t at = output.find(versionMark);
  if (at == std::string_view::npos) return 0;
  const std::string_view version = output.substr(at + versionMark.size());
  return static_cast<int>(parseInteger(version.substr(0, version.find('.'))).value_or(0));
}

}  // namespace preroll::targets
