#pragma once

#include <deque>
#include <map>
#include <mutex>

#include "manifest/reader.h"
#include "validate/custom/rule_tree.h"
#include "validate/custom/schema.h"
#include "validate/custom_schemas.h"

namespace preroll::validate {

struct CustomSchemas::Store {
  using Reader = std::string (*)(const std::string& path);

  using Versions = std::map<std::string_view, std::vector<CustomSchema>>;
  using Kinds = std::map<std::string_view, Versions>;

  /// A file in a catalogue's folder, read when an object first needs it.
  struct LazyFile {
    std::string path;
    Reader read = nullptr;
    mutable std::mutex lock;
    mutable Manifest parsed;
  };

  /// Every schema of the object's kind and version, best first; several CRDs of one name may be in the input.
  std::vector<CustomSchema> find(const Object& object) const;

  std::vector<CustomSchema> findInCatalogue(const Object& object) const;
  /// Null if no CRD or OpenAPI document has the kind.
  const Versions* versionsOf(std::string_view group, std::string_view kind) const;
  std::vector<std::string_view> kindsIn(std::string_view group) const;

  /// Worked out once for each schema that occurs.
  const RuleTree& rulesOf(const CustomSchema& schema) const;

  void addOpenApi(const Field& document);
  void addCatalogueFile(const std::string& path, Reader read);

  /// By group, then kind, then served version.
  std::map<std::string_view, Kinds> groups;
  const Store* fallback = nullptr;
  /// By `folder/name` and by `name`, in lower case and without the extension.
  std::map<std::string, const LazyFile*> catalogue;
  std::deque<LazyFile> lazyFiles;
  std::deque<Manifest> files;
  mutable std::mutex rulesLock;
  mutable std::map<const Node*, RuleTree> rules;
};

}  // namespace preroll::validate
