#include "api/schema.h"

#include <algorithm>

#include "support/text.h"

namespace preroll::api {
namespace {

// clang-format off
#include "shapes.inc"
#include "kinds.inc"
// clang-format on

}  // namespace

const Shape& Member::shape() const { return shapeTable[shapeIndex]; }

std::size_t Shape::index() const { return static_cast<std::size_t>(this - shapeTable); }

std::size_t Shape::count() { return std::size(shapeTable); }

const Shape& Shape::element() const { return shapeTable[elementIndex]; }

std::span<const Member> Shape::members() const { return {memberTable + firstMember, memberCount}; }

const Member* Shape::find(std::string_view key) const {
  // Members are ordered by the length of their names.
  for (const Member& member : members()) {
    if (member.nameSize < key.size()) continue;
    if (member.nameSize > key.size()) break;
    if (member.nameText[0] == key.front() && member.name() == key) return &member;
  }
  return nullptr;
}

const Shape& Shape::below(std::string_view key) const {
  const Member* member = find(key);
  return member != nullptr ? member->shape() : element();
}

const Shape& Kind::shape() const { return shapeTable[shapeIndex]; }

std::string Kind::apiVersion() const { return group[0] == '\0' ? version : std::string(group) + "/" + version; }

std::span<const Kind> allKinds() { return kindTable; }

std::span<const Kind> kindsNamed(std::string_view name) {
  const auto [first, last] =
      std::ranges::equal_range(kindTable, name, {}, [](const Kind& kind) { return std::string_view(kind.name); });
  return {first, last};
}

const Kind* findKind(const Object& object) {
  for (const Kind& kind : kindsNamed(object.kind)) {
    if (object.group == kind.group && object.version() == kind.version) return &kind;
  }
  return nullptr;
}

const Shape& shapeOf(const Object& object) {
  const Kind* kind = findKind(object);
  return kind != nullptr ? kind->shape() : shapeTable[any];
}

const Shape& metadataShape() { return shapeTable[meta_v1_ObjectMeta]; }

std::string pluralOf(std::string_view kind) {
  std::string name = lowercase(kind);
  if (name == "endpoints") return name;
  if (name.ends_with('y') && !name.ends_with("ay") && !name.ends_with("ey"))
    return name.replace(name.size() - 1, 1, "ies");
  return name + (name.ends_with('s') || name.ends_with('x') || name.ends_with("ch") ? "es" : "s");
}

}  // namespace preroll::api
