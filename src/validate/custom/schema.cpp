#include "validate/custom/schema.h"

#include "support/text.h"

namespace preroll::validate {

Field CustomSchema::resolve(std::string_view reference, std::size_t& steps) const {
  Field target = reference.starts_with('#') ? document : Field();
  for (const std::string_view key : split(reference.substr(reference.find('#') + 1), '/')) {
    steps += target.members().size() / 64;
    if (!key.empty()) target = target[key];
  }
  return target;
}

bool CustomSchema::keepsUnknownFields(const Field& part, bool atRoot) const {
  const Field others = part["additionalProperties"];
  if (others.isTrue() || part["patternProperties"] || part["x-kubernetes-preserve-unknown-fields"].isTrue())
    return true;
  // A CRD keeps only what it names. A published schema that names nothing may stand for a free-form value.
  return (origin != Origin::definition && !part["properties"]) || (origin == Origin::catalogue && !others && !atRoot);
}

bool isObjectHeader(std::string_view key) { return key == "apiVersion" || key == "kind" || key == "metadata"; }

Field schemaOfMember(const Field& schema, std::string_view key) {
  const Field own = schema["properties"][key];
  return own ? own : schema["additionalProperties"];
}

Field referenceOf(const Field& schema) {
  const auto parts = schema["allOf"].items();
  return parts.size() == 1 && !schema["properties"] && !schema["$ref"] ? Field(parts[0])["$ref"] : schema["$ref"];
}

}  // namespace preroll::validate
