#include <algorithm>

#include "manifest/findings.h"
#include "manifest/reader.h"
#include "support/format.h"
#include "support/limits.h"
#include "support/parallel.h"
#include "support/text.h"

namespace preroll {
namespace {

constexpr std::size_t documentsPerTask = 1024;

struct Sink {
  const Source& source;
  std::vector<Object>& objects;
  Diagnostics& diagnostics;
  bool lostText;  ///< The reader has remarked on the file, so a tree may lack some of what was written.
};

Object describeObject(const Node& root, const Sink& sink, bool nearSecret) {
  const Field field = root;
  Object object{.root = &root,
                .source = &sink.source,
                .apiVersion = field["apiVersion"].string(),
                .kind = field["kind"].string(),
                .ns = field["metadata"]["namespace"].string(),
                .name = field["metadata"]["name"].string(),
                .nearSecret = nearSecret};
  if (nearSecret && holdsSecret(root)) {
    object.ns = firstWord(object.ns);
    object.name = firstWord(object.name);
  }
  return object;
}

void reportMissing(std::string_view key, std::string_view example, Findings& findings) {
  const Object& object = findings.object();
  std::vector<std::string_view> keys;
  for (const Node& member : object.root->children()) keys.push_back(member.key());
  if (const Field field = object[key]; field && field.type() != Type::string) {
    findings.report(RuleId::notAnObject, field, fmt::format("{} is {}, not a string", key, describe(field.type())),
                    fmt::format("write it like {}: {}", key, example));
  } else if (const auto slip = closest(key, keys); slip && *slip != key) {
    findings.report(RuleId::notAnObject, object[*slip], fmt::format("{} is missing", key),
                    fmt::format("rename {} to {}", quote(*slip), key), Aim::key);
  } else {
    findings.report(RuleId::notAnObject, field, fmt::format("{} is missing", key),
                    fmt::format("add it, like {}: {}", key, example));
  }
}

/// Reports why not, if not.
bool isObject(const Object& object, const Sink& sink) {
  if (!object.kind.empty() && !object.apiVersion.empty()) return true;
  if (sink.diagnostics.size() > limits::findingsPerFile) return false;
  Findings findings(object, sink.diagnostics);
  if (!object.root->isMap()) {
    findings.report(RuleId::notAnObject, *object.root,
                    fmt::format("this is {}, not an object", describe(object.root->type())),
                    "write each object as a document with apiVersion and kind, or put them in the items of a List");
  } else if (object.kind.empty() && object.apiVersion.empty()) {
    findings.report(RuleId::notAnObject, object["kind"], "apiVersion and kind are missing",
                    "add them; if this belongs to the object above, remove the --- between them");
  } else if (object.kind.empty()) {
    reportMissing("kind", "Deployment", findings);
  } else {
    reportMissing("apiVersion", "apps/v1", findings);
  }
  return false;
}

bool isApplierMark(const Node& entry) {
  return entry.key().starts_with("helm.sh/hook") || entry.key().starts_with("kustomize.toolkit.") ||
         entry.key().starts_with("argocd.");
}

void keep(Object object, const Sink& sink) {
  const Field metadata = object["metadata"];
  object.hasApplierMark = std::ranges::any_of(metadata["annotations"].members(), isApplierMark) ||
                          std::ranges::any_of(metadata["labels"].members(), isApplierMark);
  object.group = groupOf(object.apiVersion);
  object.nameHash = hashOfName(object.group, object.kind, object.name);
  sink.objects.push_back(object);
}

void collectItems(const Object& list, const Sink& sink) {
  Findings findings(list, sink.diagnostics);
  const Field items = list["items"];
  if (items && items.type() != Type::list) {
    findings.report(RuleId::notAnObject, items, fmt::format("items is {}, not a list", describe(items.type())),
                    "start each item with a dash");
    return;
  }
  std::string_view itemKind = list.kind;
  if (itemKind.ends_with("List")) {
    itemKind.remove_suffix(4);
  } else {
    findings.report(RuleId::ignoredText, items,
                    "kubectl takes any object with items for a list, and applies only the items",
                    "check the indentation of items, or move the items to documents of their own", Aim::key);
  }
  for (const Node& root : items.items()) {
    Object item = describeObject(root, sink, list.nearSecret);
    if (root.isMap() && item.kind.empty() && item.apiVersion.empty() && !itemKind.empty()) {
      item.kind = itemKind;
      item.apiVersion = list.apiVersion;
    }
    if (!isObject(item, sink)) continue;
    if (item["items"].type() == Type::list) {
      Findings(item, sink.diagnostics)
          .report(RuleId::notAnObject, item["items"], "kubectl does not take a list inside a list",
                  "move these items to the outer list");
    } else {
      keep(item, sink);
    }
  }
}

void collect(const Node& document, const Sink& sink) {
  // Without a --- after it, a Secret loses its kind to the next object and keeps its data.
  const bool nearSecret = holdsSecret(document) || (sink.lostText && sink.source.isSecret(document.position().line));
  const Object object = describeObject(document, sink, nearSecret);
  if (!isObject(object, sink)) return;
  if (document.find("items") != nullptr) {
    collectItems(object, sink);
  } else {
    keep(object, sink);
  }
}

}  // namespace

void collectObjects(const Node& document, Manifest& manifest) {
  collect(document, {*manifest.source, manifest.objects, manifest.diagnostics, !manifest.diagnostics.empty()});
}

void collectAllObjects(Manifest& manifest) {
  const std::vector<const Node*>& documents = manifest.documents;
  manifest.objects.reserve(documents.size());
  if (documents.size() <= documentsPerTask) {
    for (const Node* document : documents) collectObjects(*document, manifest);
    return;
  }
  std::vector<std::pair<std::vector<Object>, Diagnostics>> parts(documents.size() / documentsPerTask + 1);
  const auto collectOne = [&](std::size_t index) {
    auto& [objects, diagnostics] = parts[index / documentsPerTask];
    collect(*documents[index], {*manifest.source, objects, diagnostics, !manifest.diagnostics.empty()});
  };
  parallelFor(documents.size(), collectOne, documentsPerTask);
  for (auto& [objects, diagnostics] : parts) {
    manifest.objects.insert(manifest.objects.end(), objects.begin(), objects.end());
    if (manifest.diagnostics.size() <= limits::findingsPerFile) append(manifest.diagnostics, std::move(diagnostics));
  }
}

}  // namespace preroll
