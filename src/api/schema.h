#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "api/server.h"
#include "manifest/identity.h"
#include "manifest/object.h"

// The built-in kinds of every covered version, from schemas/. Rows hold their text in place and refer to each other by
// index, so the tables need no relocation, and a run touches only the pages that it uses.
namespace preroll::api {

/// How the server decodes a value.
enum class Form : std::uint8_t {
  any,
  object,
  list,
  map,
  string,
  boolean,
  int32,
  int64,
  number,
  intOrString,
  quantity,
  bytes,
  time,
  microTime,
  nestedSchema,  ///< `items` or `additionalProperties` in a CRD, below which unknown keys and twin items pass unseen.
};

struct Shape;

/// A field of an object.
struct Member {
  char nameText[54];
  std::uint8_t nameSize;
  Minors minors;
  std::uint8_t keepsZero : 1;    ///< 0, false, "" or {} is stored, and so differs from leaving the field out.
  std::uint8_t retainsKeys : 1;  ///< A client-side change to it, or to an item, clears the keys that it does not name.
  std::uint16_t shapeIndex;
  std::uint16_t gate;  ///< For gateNumbered; 0 if the field has none.

  std::string_view name() const { return {nameText, nameSize}; }
  const Shape& shape() const;
  bool isDroppedBy(const Server& server) const { return gate != 0 && !server.isOn(gateNumbered(gate)); }
};

struct Shape {
  /// In `mergeKey` and `uniqueBy`, for a list of scalars.
  static constexpr std::string_view wholeValue = "=";

  char name[72];      ///< Of an object: `core.v1.PodSpec`.
  char mergeKey[20];  ///< What client-side apply matches a list's items by; empty if it replaces the list.
  char uniqueBy[40];  ///< The same for server-side apply, which may use several keys, joined by commas.
  Form form;
  std::uint16_t elementIndex;
  std::uint16_t firstMember;
  std::uint16_t memberCount;

  /// Shapes are numbered from 0.
  std::size_t index() const;
  static std::size_t count();
  /// Of a list's items or a map's values; of any value, for other forms.
  const Shape& element() const;
  /// Those of all versions.
  std::span<const Member> members() const;
  const Member* find(std::string_view key) const;
  /// The shape of what stands under `key`; that of any value if it is unknown.
  const Shape& below(std::string_view key) const;
};

struct Kind {
  char name[36];
  char group[32];
  char version[12];
  Minors served;  ///< Empty for an alpha or beta version that is off by default.
  bool namespaced;
  std::uint16_t shapeIndex;

  const Shape& shape() const;
  std::string apiVersion() const;
};

/// Ordered by name.
std::span<const Kind> allKinds();
/// In every group and version.
std::span<const Kind> kindsNamed(std::string_view name);
/// The built-in kind that an object names, served or not; null if there is none.
const Kind* findKind(const Object& object);
/// What requests and rules call a kind: `ingresses`. It is exact for the built-in ones.
std::string pluralOf(std::string_view kind);
/// The shape of a built-in kind, or that of any value.
const Shape& shapeOf(const Object& object);
const Shape& metadataShape();

/// Whether an object is of a built-in kind without namespaces. The server ignores one that its manifest gives.
inline bool isClusterScoped(const Object& object) {
  const Kind* kind = findKind(object);
  return kind != nullptr && !kind->namespaced;
}

/// An object's identity, less a namespace that its kind has no use for.
inline Identity identityOf(const Object& object) {
  return Identity::in(isClusterScoped(object) ? "" : object.effectiveNamespace(), object);
}

}  // namespace preroll::api
