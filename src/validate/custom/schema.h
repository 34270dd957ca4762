#pragma once

#include <string_view>

#include "manifest/field.h"

namespace preroll::validate {

/// The schema of one version of one kind.
struct CustomSchema {
  enum class Origin { definition, openApi, catalogue };

  /// What a `$ref` points to; absent if that is not in `document`. Adds the cost of the search to `steps`.
  Field resolve(std::string_view reference, std::size_t& steps) const;
  /// Whether `part`, the schema of a map, lets it keep a field that it does not describe.
  bool keepsUnknownFields(const Field& part, bool atRoot) const;

  Field root;
  Field document;  ///< What `$ref` is relative to.
  Origin origin = Origin::definition;
  bool ownStatus = false;  ///< `status` is a subresource, so the server discards what a manifest says there.
  Field definition = {};   ///< The `spec` of its CRD, if it has one.
};

// A schema may refer to itself, or branch at every level; past these, the rest of the object goes unchecked.
inline constexpr std::size_t maxSchemaDepth = 400;
inline constexpr std::size_t maxSchemaSteps = 1'000'000;

/// The fields that a resource has whatever its schema says.
bool isObjectHeader(std::string_view key);

/// The schema of a map's member: its own, or else the one for all other members.
Field schemaOfMember(const Field& schema, std::string_view key);

/// OpenAPI v3 wraps a lone reference in `allOf` so as to give it a description. Gives that `$ref`, or the schema's own.
Field referenceOf(const Field& schema);

}  // namespace preroll::validate
