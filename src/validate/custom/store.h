#pragma once

#include <re2/re2.h>

#include <deque>
#include <map>
#include <mutex>

#include "validate/validate.h"

namespace preroll::validate {

/// The schema of one version of one kind.
struct CustomSchema {
  enum class Origin { definition, openApi, catalogue };

  Field root;
  Field document;  ///< What `$ref` is relative to.
  Origin origin = Origin::definition;
  bool ownStatus = false;  ///< `status` is a subresource, so the server discards what a manifest says there.
};

struct CustomSchemas::Store {
  using Reader = std::string (*)(const std::string& path);

  /// A file in a catalogue's folder, read when an object first needs it.
  struct LazyFile {
    std::string path;
    Reader read = nullptr;
    mutable std::mutex lock;
    mutable Manifest parsed;
  };

  /// Every schema of the object's kind and version, best first; several CRDs of one name may be in the input.
  std::vector<CustomSchema> find(const Object& object) const;
  /// Null if RE2 cannot compile it.
  const RE2* pattern(std::string_view text) const;

  void addOpenApi(const Field& document);
  void addCatalogueFile(const std::string& path, Reader read);

  /// By group, then kind, then served version.
  using Versions = std::map<std::string_view, std::vector<CustomSchema>>;
  using Kinds = std::map<std::string_view, Versions>;
  std::map<std::string_view, Kinds> groups;
  /// By `folder/name` and by `name`, in lower case and without the extension.
  std::map<std::string, const LazyFile*> catalogue;
  std::deque<LazyFile> lazyFiles;
  std::deque<Manifest> files;

 private:
  mutable std::mutex patternsLock_;
  mutable std::map<std::string, std::unique_ptr<RE2>, std::less<>> patterns_;
};

}  // namespace preroll::validate
