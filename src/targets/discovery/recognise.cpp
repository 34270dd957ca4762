#include "targets/discovery/recognise.h"

#include <algorithm>
#include <array>

#include "api/snapshot.h"
#include "support/text.h"

namespace preroll::targets {
namespace {

constexpr std::string_view whollyEncrypted = "wholly encrypted";
constexpr std::string_view aTemplate = "template";

/// Tools that borrow `apiVersion` and `kind` for files that no cluster is ever sent.
bool configuresTool(const Field& document) {
  constexpr std::array<std::string_view, 14> groups = {"audit.k8s.io",
                                                       "apiserver.k8s.io",
                                                       "backstage.io",
                                                       "builtin",
                                                       "config.kubernetes.io",
                                                       "ctlptl.dev",
                                                       "eksctl.io",
                                                       "k3d.io",
                                                       "kpt.dev",
                                                       "kind.x-k8s.io",
                                                       "kubeadm.k8s.io",
                                                       "kops.k8s.io",
                                                       "skaffold",
                                                       "deploy.cloud.google.com"};
  const std::string_view apiVersion = document["apiVersion"].string();
  const std::string_view group = apiVersion.substr(0, apiVersion.find('/'));
  const std::string_view kind = document["kind"].string();
  if (group.ends_with(".config.k8s.io") || isAmong(group, groups)) return true;
  if (apiVersion == "v1" && kind == "Config") return true;
  const Field metadata = document["metadata"];
  if (!isBuiltInGroup(group) && !metadata && !document["spec"] && !document["items"]) return true;
  return metadata["annotations"]["config.kubernetes.io/local-config"].string() == "true";
}

std::string_view reasonToSkipDocument(const Field& document) {
  const Field apiVersion = document["apiVersion"];
  const Field kind = document["kind"];
  if (!apiVersion && !kind) return notKubernetes;
  if (document["sops"] && kind.string().starts_with("ENC[")) return whollyEncrypted;
  // One of the two alone is common elsewhere: in values files, Drone pipelines and Grafana's provisioning.
  if (!apiVersion || !kind) return document["metadata"] || document["spec"] ? "" : notKubernetes;
  if (api::isSnapshot(document)) return aSnapshot;
  return configuresTool(document) ? "for another tool" : "";
}

/// Whether parsing stopped at a Go or Jinja template's action. One elsewhere, say in an alert's text, does not count.
bool breaksAtTemplate(const Manifest& manifest) {
  const std::vector<std::string_view> lines = split(manifest.source->text(), '\n');
  const auto hasAction = [](std::string_view line) {
    const std::size_t start = std::min(line.find("{{"), line.find("{%"));
    return start != std::string_view::npos && line.find_first_of("\"'#") > start;
  };
  return std::ranges::any_of(manifest.diagnostics, [&](const Diagnostic& diagnostic) {
    const std::size_t line = diagnostic.location.position.line;
    if (diagnostic.severity != Severity::error || line == 0 || line > lines.size()) return false;
    return hasAction(lines[line - 1]) ||
           (line > 1 && trimmed(lines[line - 2]).starts_with('{') && hasAction(lines[line - 2]));
  });
}

}  // namespace

std::string_view reasonToSkip(const Manifest& manifest) {
  if (manifest.broken) {
    if (!manifest.looksLikeKubernetes()) return notKubernetes;
    return breaksAtTemplate(manifest) ? aTemplate : "";
  }
  std::string_view reason = "empty";
  for (const Node* document : manifest.documents) {
    reason = reasonToSkipDocument(Field(*document));
    if (reason.empty()) break;
  }
  return reason;
}

std::optional<Gap> gapIn(const Manifest& manifest, std::string_view skipReason, const Variables& variables) {
  const std::string_view text = manifest.source->text();
  const auto place = [&](std::string_view reason, const char* help) {
    return Gap{.path = manifest.source->name(), .reason = std::string(reason), .help = help};
  };
  const auto file = [&](std::string_view reason, const char* help) {
    Gap gap = place(reason, help);
    gap.kind = Gap::Kind::file;
    gap.digest = std::hash<std::string>()(substituted(text, variables));
    gap.isFault = skipReason.empty();
    gap.text = text;
    return gap;
  };
  constexpr const char* mend = "mend the file, or plan against the cluster with --live";
  if (skipReason == aTemplate) {
    return file("is skipped as a template",
                "remove the stray {{ or {%; if it is a template, plan its output and exclude it");
  }
  if (text.starts_with("version https://git-lfs.")) {
    Gap gap = place("is only a pointer to Git LFS", "check the file out and compare with --from, or exclude it");
    // Large JSON is nearly always data.
    if (!gap.path.ends_with(".json")) gap.kind = Gap::Kind::file;
    gap.digest = std::hash<std::string_view>()(text);
    return gap;
  }
  if (skipReason == notKubernetes) return place("is not a Kubernetes manifest", mend);
  if (skipReason == whollyEncrypted) return place("is wholly encrypted", "decrypt it and compare with --from");
  if (skipReason == unusedPatch) return place("is skipped as an unused patch", mend);
  if (trimmed(text).empty()) {
    Gap gap = place("is empty", "a failed command may have left it so; if it is meant to be empty, pass --allow-empty");
    gap.isBlank = true;
    return gap;
  }
  if (!skipReason.empty()) return std::nullopt;
  if (manifest.broken) return file(doesNotParse, mend);
  if (std::ranges::count(manifest.diagnostics, RuleId::notAnObject, &Diagnostic::rule) > 0) {
    return file("has a document that is no object", mend);
  }
  return std::nullopt;
}

bool looksLikePatch(const Manifest& manifest) {
  if (manifest.broken) return false;
  if (manifest.source->text().find("$patch:") != std::string_view::npos) return true;
  return std::ranges::any_of(manifest.objects,
                             [](const Object& object) { return object.isWorkload() && !object["spec"]["selector"]; });
}

}  // namespace preroll::targets
