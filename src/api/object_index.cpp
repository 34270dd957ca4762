#include "api/object_index.h"

#include "api/schema.h"

namespace preroll::api {

Shelf Shelf::of(const Object& object) {
  if (object.is("", "Namespace")) return Shelf(object.name);
  if (object.isCustomResourceDefinition()) return Shelf(object.name.substr(object.name.find('.') + 1));
  return object.ns.empty() || isClusterScoped(object) ? Shelf() : Shelf(object.ns);
}

const ObjectIndex::Shelves& ObjectIndex::shelvesOf(GroupKind kind) const {
  const std::scoped_lock held(lock_);
  const auto [shelves, isNew] = kinds_.try_emplace({std::string(kind.group), std::string(kind.kind)});
  if (!isNew) return shelves->second;
  for (const std::span<const Object> some : all_) {
    for (const Object& object : some) {
      if (object.is(kind.group, kind.kind)) shelves->second[Shelf::of(object)].push_back(&object);
    }
  }
  return shelves->second;
}

std::vector<const Object*> ObjectIndex::find(GroupKind kind, std::optional<Shelf> shelf) const {
  const Shelves& shelves = shelvesOf(kind);
  std::vector<const Object*> found;
  for (auto [at, end] = shelf ? shelves.equal_range(*shelf) : std::pair(shelves.begin(), shelves.end()); at != end;
       ++at)
    found.insert(found.end(), at->second.begin(), at->second.end());
  return found;
}

}  // namespace preroll::api
