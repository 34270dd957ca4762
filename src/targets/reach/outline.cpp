#include "targets/reach/outline.h"

#include <re2/re2.h>

#include <algorithm>

#include "support/text.h"
#include "targets/tree.h"

namespace preroll::targets {
namespace {

const std::set<std::string>& capturesIn(const std::string& text, const RE2& pattern,
                                        std::optional<std::set<std::string>>& known) {
  if (known) return *known;
  std::set<std::string>& all = known.emplace();
  re2::StringPiece rest(text);
  for (std::string found; RE2::FindAndConsume(&rest, pattern, &found);) all.insert(found);
  all.erase("");
  return all;
}

bool hasKind(const std::string& text, const std::string& kind) {
  static const RE2 written(R"(kind["']?: *["']?(Application|HelmRelease))");
  if (!contains(text, kind)) return false;
  re2::StringPiece rest(text);
  for (std::string found; RE2::FindAndConsume(&rest, written, &found);) {
    if (found == kind) return true;
  }
  return false;
}

void addWritten(const Field& document, std::vector<Reading::Written>& objects) {
  const auto text = [](const Field& field) { return std::string(field.string()); };
  objects.push_back({text(document["apiVersion"]), text(document["kind"]), text(document["metadata"]["name"]),
                     static_cast<bool>(document["spec"]["path"])});
  for (const Field item : document["items"].items()) addWritten(item, objects);
  for (const std::string kind : {"ConfigMap", "Secret"}) {
    if (document["kind"].string() == kind + "Generator")
      objects.push_back({"v1", kind, text(document["metadata"]["name"])});
    for (const Field made : document[kind == "Secret" ? "secretGenerator" : "configMapGenerator"].items())
      objects.push_back({"v1", kind, text(made["name"])});
  }
}

template <typename Test>
bool anyIn(const std::vector<const Reading*>& readings, const Test& test) {
  return std::ranges::any_of(readings, [&](const Reading* reading) { return test(*reading); });
}

bool anyMentions(const std::vector<const Reading*>& readings, const std::string& word) {
  return anyIn(readings, [&](const Reading& reading) { return reading.mentions(word); });
}

/// Whether a name may be made from one that is written, with a prefix, a suffix or the values of variables.
bool mayGrowInto(const std::string& written, const std::string& name, const Variables& variables) {
  const std::string filled = substituted(written, variables);
  return hasVariable(filled) ? couldBeEqual("${prefix}" + filled + "${suffix}", name) : contains(name, filled);
}

bool anyHas(const Outline& outline, const bool Reading::* fact) {
  const auto has = [&](const Reading& reading) { return reading.*fact; };
  return anyIn(outline.manifests, has) || anyIn(outline.templates, has) || anyIn(outline.settings, has);
}

bool hasTemplatesFor(const Outline& outline, const std::string& kind) {
  return outline.hasUnseenPart || anyMentions(outline.templates, kind) || anyMentions(outline.templates, "kind: {{") ||
         (!outline.templates.empty() && outline.mentions(kind));
}

}  // namespace

Reading::Reading(std::string text, const RE2& repositories)
    : digest(std::hash<std::string>()(text)),
      hasKustomization(contains(text, "kustomize.toolkit.fluxcd.io/v")),
      hasApplication(hasKind(text, "Application") && contains(text, "argo")),
      hasHelmRelease(hasKind(text, "HelmRelease")),
      namesRepository(RE2::PartialMatch(text, repositories)),
      text_(std::move(text)) {}

bool Reading::mentions(const std::string& word) const {
  const std::scoped_lock lock(mutex_);
  const auto [known, isNew] = mentions_.try_emplace(word);
  if (isNew) known->second = contains(text_, word);
  return known->second;
}

bool Reading::mentionsName(const std::string& name) const {
  const auto goesOn = [&](std::size_t at) {
    return at < text_.size() && (isLowerOrDigit(text_[at]) || text_[at] == '-' || text_[at] == '.');
  };
  for (std::size_t at = mentions(name) ? text_.find(name) : std::string::npos; at != std::string::npos;
       at = text_.find(name, at + 1)) {
    if (!goesOn(at + name.size())) return true;
  }
  return false;
}

const std::vector<Reading::Written>& Reading::objects() const {
  const std::scoped_lock lock(mutex_);
  if (objects_) return *objects_;
  std::vector<Written>& all = objects_.emplace();
  const Manifest parsed = parseDocuments("", text_);
  for (const Node* document : parsed.documents) addWritten(*document, all);
  return all;
}

const std::set<std::string>& Reading::names() const {
  static const RE2 name(R"(ClassName\b|[nN]ame(?:Override)?["']?:\s*["']?((?:[\w.-]|\$\{[^}]*\})+))");
  const std::scoped_lock lock(mutex_);
  return capturesIn(text_, name, names_);
}

const std::set<std::string>& Reading::prefixes() const {
  static const RE2 prefix(R"(name: *["']?([\w.-]+)\{\{)");
  const std::scoped_lock lock(mutex_);
  return capturesIn(text_, prefix, prefixes_);
}

const std::set<std::string>& Reading::charts() const {
  static const RE2 chart(R"((?:chart|url)["']?: *["']?(?:[^\s"',]*/)?((?:[\w.+-]|\$\{[^}]*\})+))");
  const std::scoped_lock lock(mutex_);
  return capturesIn(text_, chart, charts_);
}

const std::set<std::string>& Reading::files() const {
  static const RE2 file(R"(((?:[\w.-]|\$\{[^}]*\})+\.ya?ml))");
  const std::scoped_lock lock(mutex_);
  return capturesIn(text_, file, files_);
}

const std::set<std::string>& Reading::paths() const {
  static const RE2 path(R"(\bpath["']?:\s*(?:&\S+\s+|[|>]-?\s+)?["']?((?:\$\{[^}]*\}|[^\s"',}])+))");
  const std::scoped_lock lock(mutex_);
  return capturesIn(text_, path, paths_);
}

const std::set<std::string>& Reading::valuesOf(const std::string& key) const {
  static const RE2 value(R"(["']?(?::[ \t]*|=)[\\"']*((?:\$\{[^}]*\}|[\w./-])*))");
  const std::scoped_lock lock(mutex_);
  const auto [known, isNew] = values_.try_emplace(key);
  for (std::size_t at = isNew ? text_.find(key) : std::string::npos; at != std::string::npos;
       at = text_.find(key, at + 1)) {
    const bool isPart = at > 0 && (isAlphanumeric(text_[at - 1]) || text_[at - 1] == '_' ||
                                   (at > 1 && text_.substr(at - 2, 2) == "${"));
    re2::StringPiece rest = re2::StringPiece(text_).substr(at + key.size());
    if (std::string found; !isPart && RE2::Consume(&rest, value, &found)) known->second.insert(found);
  }
  return known->second;
}

void Outline::add(const Outline& other) {
  addToDigest(other.digest);
  for (const auto list : {&Outline::manifests, &Outline::templates, &Outline::settings})
    (this->*list).insert((this->*list).end(), (other.*list).begin(), (other.*list).end());
  hasUnseenPart = hasUnseenPart || other.hasUnseenPart;
}

bool Outline::mayLeadOn() const {
  // The chart that a template gives a HelmRelease is not in the text.
  const auto hasRelease = [](const Reading& reading) { return reading.hasHelmRelease; };
  return anyHas(*this, &Reading::hasKustomization) || anyIn(templates, hasRelease) || anyIn(settings, hasRelease) ||
         (hasApplications() && anyHas(*this, &Reading::namesRepository));
}

bool Outline::hasApplications() const { return anyHas(*this, &Reading::hasApplication); }

bool Outline::mentions(const std::string& word) const {
  return anyMentions(manifests, word) || anyMentions(templates, word) || anyMentions(settings, word) ||
         (definer != nullptr && definer->mentions(word));
}

bool Outline::maySpell(const std::string& name) const {
  // Templates make names of the names that they are given. kustomize changes no name that it only refers to.
  const bool composes = hasUnseenPart || !templates.empty();
  const auto mayBecomeIt = [&](const std::string& written) {
    return (composes || hasVariable(written)) && mayGrowInto(written, name, variables);
  };
  const auto hasPart = [&](const Reading& reading) {
    return reading.mentionsName(name) || std::ranges::any_of(reading.names(), mayBecomeIt);
  };
  const auto hasPrefix = [&](const Reading& reading) {
    return reading.mentionsName(name) || std::ranges::any_of(reading.prefixes(), mayBecomeIt);
  };
  return anyIn(manifests, hasPart) || anyIn(settings, hasPart) || anyIn(templates, hasPrefix) ||
         (definer != nullptr && hasPart(*definer));
}

bool Outline::mayHold(const std::string& kind, const std::string& name) const {
  if (hasTemplatesFor(*this, kind) && maySpell(name)) return true;
  const bool renames = mentions("metadata/name") || mentions("metadata.name\n") || mentions("allowNameChange");
  return anyIn(manifests, [&](const Reading& reading) {
    return std::ranges::any_of(reading.objects(), [&](const Reading::Written& object) {
      return object.kind == kind && !object.apiVersion.starts_with("kustomize.config.k8s.io/") &&
             !object.name.empty() && (renames || mayGrowInto(object.name, name, variables));
    });
  });
}

bool Outline::mayHoldKind(const std::string& kind) const {
  return anyIn(manifests, [&](const Reading& reading) {
    return std::ranges::count(reading.objects(), kind, &Reading::Written::kind) > 0;
  });
}

bool Outline::mayDefine(const std::string& group) const {
  const auto defines = [&](const Reading& reading) {
    return reading.mentions("CustomResourceDefinition") && reading.mentions(group);
  };
  return anyIn(manifests, defines) || anyIn(templates, defines) || anyIn(settings, defines);
}

}  // namespace preroll::targets
