#include "validate/custom/store.h"

#include <algorithm>

#include "support/failure.h"
#include "support/format.h"
#include "support/text.h"

namespace preroll::validate {
namespace {

/// Whether a file is named as catalogues name theirs: `certificate_v1.json` or `certificate-cert-manager-v1.json`.
bool hasCatalogueName(std::string_view path) {
  if (!path.ends_with(".json")) return false;
  path.remove_suffix(5);
  const std::size_t separator = path.find_last_of("_-/");
  if (separator == std::string_view::npos || path[separator] == '/') return false;
  const std::string_view version = path.substr(separator + 1);
  const std::string name = lowercase(path.substr(path.rfind('/') + 1));
  const bool isOpenApi = name.find("openapi") != std::string::npos || name.find("swagger") != std::string::npos;
  return !isOpenApi && version.size() >= 2 && version[0] == 'v' && isDigit(version[1]);
}

Manifest parseSchemaFile(const std::string& path, CustomSchemas::Store::Reader read) {
  Manifest parsed = parseDocuments(path, read(path));
  if (parsed.broken) {
    const Diagnostic& fault = parsed.diagnostics.back();
    throw Failure(fmt::format("cannot read the schema {}:{}: {}", path, fault.location.position.line, fault.message));
  }
  return parsed;
}

}  // namespace

CustomSchemas::CustomSchemas() : store_(std::make_unique<Store>()) {}
CustomSchemas::CustomSchemas(const CustomSchemas* fallback) : CustomSchemas() { store_->fallback = &fallback->store(); }
CustomSchemas::~CustomSchemas() = default;

std::vector<std::string> CustomSchemas::kinds() const {
  std::vector<std::string> names;
  for (const auto& [group, kinds] : store_->groups) {
    for (const auto& [kind, versions] : kinds) {
      for (const auto& [version, unused] : versions)
        names.push_back(fmt::format("{}{}{}/{}", group, group.empty() ? "" : "/", version, kind));
    }
  }
  return names;
}

bool CustomSchemas::defines(std::string_view group, std::string_view kind) const {
  return store_->versionsOf(group, kind) != nullptr;
}

std::optional<CustomSchemas::Kind> CustomSchemas::kindOf(const Object& object) const {
  const std::vector<CustomSchema> schemas = store_->find(object);
  if (schemas.empty()) return std::nullopt;
  return Kind{schemas.front().definition, schemas.front().ownStatus};
}

void CustomSchemas::addDefinition(const Object& object) {
  if (!object.isCustomResourceDefinition() || object.version() != "v1") return;
  const Field spec = object["spec"];
  Store::Versions& versions = store_->groups[spec["group"].string()][spec["names"]["kind"].string()];
  for (const Field version : spec["versions"].items()) {
    if (!version["served"].isTrue()) continue;
    const Field root = version["schema"]["openAPIV3Schema"];
    const bool ownStatus = static_cast<bool>(version["subresources"]["status"]);
    versions[version["name"].string()].push_back({root, {}, CustomSchema::Origin::definition, ownStatus, spec});
  }
}

void CustomSchemas::addFile(const std::string& path, std::string (*read)(const std::string& path)) {
  if (hasCatalogueName(path)) return store_->addCatalogueFile(path, read);
  Manifest& file = store_->files.emplace_back(parseSchemaFile(path, read));
  bool understood = false;
  for (const Node* node : file.documents) {
    const Field document = *node;
    if (document["swagger"] || document["openapi"]) store_->addOpenApi(document);
    if (document["kind"]) collectObjects(*node, file);
    // Catalogues also hold schemas that are no kind's, such as the definitions that the others share.
    for (const std::string_view key :
         {"openapi", "swagger", "kind", "$schema", "definitions", "properties", "oneOf", "type"}) {
      understood = understood || document[key];
    }
  }
  for (const Object& object : file.objects) addDefinition(object);
  if (!understood) throw Failure(fmt::format("{} holds no CRD, OpenAPI document or JSON Schema", path));
}

const RuleTree& CustomSchemas::Store::rulesOf(const CustomSchema& schema) const {
  const std::scoped_lock lock(rulesLock);
  return rules.try_emplace(schema.root.node(), *schema.root.node()).first->second;
}

void CustomSchemas::Store::addOpenApi(const Field& document) {
  const Field schemas = document["definitions"] ? document["definitions"] : document["components"]["schemas"];
  for (const Field schema : schemas.members()) {
    for (const Field names : schema["x-kubernetes-group-version-kind"].items()) {
      groups[names["group"].string()][names["kind"].string()][names["version"].string()].push_back(
          {schema, document, CustomSchema::Origin::openApi, true});
    }
  }
}

void CustomSchemas::Store::addCatalogueFile(const std::string& path, Reader read) {
  LazyFile& file = lazyFiles.emplace_back();
  file.path = path;
  file.read = read;
  const std::string stem = lowercase(path.substr(0, path.size() - 5));
  const auto parts = split(stem, '/');
  const std::string name(parts.back());
  const std::string_view folder = parts.size() > 1 ? parts[parts.size() - 2] : "";
  catalogue.emplace(fmt::format("{}/{}", folder, name), &file);
  // In a folder named for a group, a file says nothing about another group's kind of the same name.
  const bool namesGroup = folder.find('.') != std::string_view::npos && !isDigit(folder[folder.rfind('.') + 1]);
  if (!namesGroup || name.find('_') == std::string::npos) catalogue.emplace(name, &file);
}

const CustomSchemas::Store::Versions* CustomSchemas::Store::versionsOf(std::string_view group,
                                                                       std::string_view kind) const {
  if (const auto kinds = groups.find(group); kinds != groups.end()) {
    if (const auto versions = kinds->second.find(kind); versions != kinds->second.end()) return &versions->second;
  }
  return fallback != nullptr ? fallback->versionsOf(group, kind) : nullptr;
}

std::vector<std::string_view> CustomSchemas::Store::kindsIn(std::string_view group) const {
  std::vector<std::string_view> names =
      fallback != nullptr ? fallback->kindsIn(group) : std::vector<std::string_view>();
  if (const auto kinds = groups.find(group); kinds != groups.end()) {
    for (const auto& [name, unused] : kinds->second) names.push_back(name);
  }
  return names;
}

std::vector<CustomSchema> CustomSchemas::Store::find(const Object& object) const {
  if (const Versions* versions = versionsOf(object.group, object.kind)) {
    if (const auto found = versions->find(object.version()); found != versions->end()) return found->second;
  }
  return (fallback != nullptr ? fallback : this)->findInCatalogue(object);
}

std::vector<CustomSchema> CustomSchemas::Store::findInCatalogue(const Object& object) const {
  if (catalogue.empty()) return {};
  const std::string_view version = object.version();
  const std::string_view groupStem = object.group.substr(0, object.group.find('.'));
  for (const std::string& name :
       {fmt::format("{}/{}_{}", object.group, object.kind, version),
        fmt::format("{}-{}-{}", object.kind, groupStem, version), fmt::format("{}_{}", object.kind, version)}) {
    const auto entry = catalogue.find(lowercase(name));
    if (entry == catalogue.end()) continue;
    const LazyFile& file = *entry->second;
    // Not std::call_once, which some libraries cannot unwind an exception through.
    const std::scoped_lock lock(file.lock);
    if (!file.parsed.source) file.parsed = parseSchemaFile(file.path, file.read);
    if (file.parsed.documents.empty()) continue;
    const Field root = *file.parsed.documents.front();
    return {{root, root, CustomSchema::Origin::catalogue, true}};
  }
  return {};
}

}  // namespace preroll::validate
