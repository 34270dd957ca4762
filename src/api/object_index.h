#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <span>
#include <vector>

#include "api/definitions.h"

namespace preroll::api {

/// What objects of one kind are looked up by: a Namespace's name, a CRD's group, and any other object's namespace. It
/// is empty for `default`, and for a kind without namespaces.
class Shelf {
 public:
  Shelf() = default;
  explicit Shelf(std::string_view name) : name_(name == "default" ? "" : name) {}
  static Shelf of(const Object& object);

  auto operator<=>(const Shelf&) const = default;

 private:
  std::string_view name_;
};

/// Finds objects by kind. Each kind is indexed when it is first asked for. Filled first, and then safe to share between
/// threads.
class ObjectIndex {
 public:
  /// They must outlive this.
  void add(std::span<const Object> objects) { all_.push_back(objects); }

  /// Those on that shelf, or on any.
  std::vector<const Object*> find(GroupKind kind, std::optional<Shelf> shelf) const;
  bool has(GroupKind kind) const { return !shelvesOf(kind).empty(); }

 private:
  using Shelves = std::map<Shelf, std::vector<const Object*>>;
  const Shelves& shelvesOf(GroupKind kind) const;

  std::vector<std::span<const Object>> all_;
  mutable std::mutex lock_;
  mutable std::map<std::pair<std::string, std::string>, Shelves> kinds_;
};

}  // namespace preroll::api
