#pragma once

#include <memory>
#include <string>

#include "manifest/object.h"

namespace preroll::validate {

/// Schemas of custom resources. Filled first, and then safe to share between threads.
class CustomSchemas {
 public:
  CustomSchemas();
  /// Kinds that are not added to this one are looked up in `fallback`, which must outlive it.
  explicit CustomSchemas(const CustomSchemas* fallback);
  ~CustomSchemas();

  /// A CustomResourceDefinition from the input; any other object is passed over. It must outlive this.
  void addDefinition(const Object& object);
  /// A file given by `--schema`: CRDs, an OpenAPI document, or a JSON Schema in a catalogue's folder. `read` gives its
  /// bytes, and is not called for a catalogue's file until an object needs it. Throws Failure if it is none of those.
  void addFile(const std::string& path, std::string (*read)(const std::string& path));

  /// Whether a CRD or an OpenAPI document has the kind. A catalogue's files do not count.
  bool defines(std::string_view group, std::string_view kind) const;

  struct Kind {
    Field definition;  ///< The `spec` of its CRD; absent for a schema from elsewhere.
    bool hasOwnStatus = false;
  };
  /// Nothing if the object has no schema.
  std::optional<Kind> kindOf(const Object& object) const;

  /// Each of those kinds in each version, as `group/version/Kind`.
  std::vector<std::string> kinds() const;

  struct Store;
  const Store& store() const { return *store_; }

 private:
  std::unique_ptr<Store> store_;
};

}  // namespace preroll::validate
