#include "validate/custom/conformer.h"

#include <algorithm>
#include <utility>

#include "api/schema.h"
#include "support/format.h"
#include "support/text.h"
#include "validate/structure/mismatch.h"
#include "validate/structure/structure.h"

namespace preroll::validate {
namespace {

// A schema may refer to itself, or branch at every level; past these, the rest of the object goes unchecked.
constexpr std::size_t maxDepth = 400;
constexpr std::size_t maxSteps = 1'000'000;

bool isObjectHeader(std::string_view key) { return key == "apiVersion" || key == "kind" || key == "metadata"; }

}  // namespace

std::optional<api::Form> formNamed(std::string_view type) {
  if (type == "object") return api::Form::object;
  if (type == "array") return api::Form::list;
  if (type == "string") return api::Form::string;
  if (type == "integer") return api::Form::int64;
  if (type == "number") return api::Form::number;
  if (type == "boolean") return api::Form::boolean;
  return std::nullopt;
}

bool Conformer::check(const Node& value, const Field& schema, Role role) {
  if (schema.type() != Type::map) return true;
  if (depth_ >= maxDepth || ++steps_ > maxSteps) {
    gaps_.insert("is too deep or too branched to follow to its end");
    ++undecided_;
    return true;
  }
  ++depth_;
  const Field outer = role == Role::constraint ? declared_ : std::exchange(declared_, schema);
  const bool conforms = checkKeywords(value, schema, role);
  declared_ = outer;
  --depth_;
  return conforms;
}

bool Conformer::checkKeywords(const Node& value, const Field& schema, Role role) {
  if (const Field reference = schema["$ref"]) {
    // OpenAPI describes these two as strings, though the server takes numbers too.
    const std::string_view name = reference.string();
    if (name.ends_with(".Quantity") || name.ends_with(".IntOrString")) return true;
    return check(value, resolve(name), role);
  }
  if (value.isNull() && (schema["nullable"].isTrue() || schema["default"] || role == Role::constraint)) return true;
  if (!onlyNames_ && !checkType(value, schema)) return false;
  if (!schema["x-kubernetes-validations"].items().empty()) gaps_.insert("has CEL rules, which were not evaluated");

  bool conforms = checkEnum(value, schema["enum"]);
  if (value.isMap()) conforms &= checkMap(value, schema, role);
  if (value.isList()) conforms &= checkList(value, schema, role);
  if (value.isScalar()) conforms &= checkScalar(value, schema);
  return conforms && (onlyNames_ || checkBranches(value, schema, role));
}

bool Conformer::isUnchanged(const Field& field) const {
  if (context_.live == nullptr) return false;
  // For a missing field, that is the map that lacks it.
  const FieldPath path = pathOf(*findings_->object().root, *field.nearest());
  const Node* old = fieldAt(*context_.live->root, path).node();
  return old != nullptr && sameValue(*old, *field.nearest());
}

Field Conformer::resolve(std::string_view reference) {
  Field target = reference.starts_with('#') ? schema_.document : Field();
  for (const std::string_view key : split(reference.substr(reference.find('#') + 1), '/')) {
    steps_ += target.members().size() / 64;
    if (!key.empty()) target = target[key];
  }
  if (!target) {
    gaps_.insert("refers to a part that is not in its file");
    ++undecided_;
  }
  return target;
}

bool Conformer::checkType(const Node& value, const Field& schema) {
  const Field type = schema["type"];
  const auto fits = [&](const Field name) {
    const auto form = formNamed(name.string());
    return form ? hasTypeOf(*form, value) : name.string() != "null" || value.isNull();
  };
  const bool either = schema["x-kubernetes-int-or-string"].isTrue() || schema["format"].string() == "int-or-string";
  const auto choices = type.items();
  const bool conforms = either            ? hasTypeOf(api::Form::intOrString, value)
                        : choices.empty() ? fits(type)
                                          : std::ranges::any_of(choices, fits);
  if (!conforms && mayReport()) {
    const auto named = formNamed(choices.empty() ? type.string() : choices.front().text());
    reportWrongType(value, either ? api::Form::intOrString : named.value_or(api::Form::string), *findings_);
  }
  return conforms;
}

bool Conformer::checkMap(const Node& map, const Field& schema, Role role) {
  bool conforms = true;
  std::size_t size = 0;
  for (const Node& member : map.children()) {
    if (role == Role::resource) onlyNames_ = member.key() == "status" && schema_.ownStatus;
    size += member.isNull() ? 0 : 1;
    conforms &= checkMember(map, member, schema, role);
  }
  if (role == Role::resource) onlyNames_ = false;
  conforms &= checkRequired(map, schema);
  for (const Field property : declared_["properties"].members()) {
    if (schema["minProperties"] && property["default"] && !Field(map)[property.key()]) ++size;
  }
  return checkSize(map, size, schema["minProperties"], schema["maxProperties"], "field") && conforms;
}

bool Conformer::checkMember(const Node& map, const Node& member, const Field& schema, Role role) {
  const Field properties = schema["properties"];
  const Field others = schema["additionalProperties"];
  const Field declared = properties[member.key()] ? properties[member.key()] : others;
  const bool clientSide = context_.server.applyMode == api::ApplyMode::clientSide;
  steps_ += properties.members().size() / 64;
  if (member.isNull() && (clientSide || declared.type() == Type::map)) return true;

  const bool embedded = schema["x-kubernetes-embedded-resource"].isTrue();
  if ((role == Role::resource || embedded) && isObjectHeader(member.key())) {
    if (member.key() != "metadata") return true;
    if (embedded && findings_ != nullptr) checkStructure(member, api::metadataShape(), context_.server, *findings_);
    return check(member, properties["metadata"], Role::constraint);
  }
  if (declared.type() == Type::map) {
    const Field outer = std::exchange(declared_, declared_["properties"][member.key()]);
    const bool conforms = check(member, declared, role == Role::constraint ? role : Role::value);
    declared_ = outer;
    return conforms;
  }

  // A CRD keeps only what it names. A published schema that names nothing may stand for a free-form value.
  const bool open = role == Role::constraint || declared.isTrue() || schema["patternProperties"] ||
                    schema["x-kubernetes-preserve-unknown-fields"].isTrue() ||
                    (schema_.origin != CustomSchema::Origin::definition && !properties) ||
                    (schema_.origin == CustomSchema::Origin::catalogue && !others && role != Role::resource);
  if (open) return true;
  if (!mayReport()) return false;
  std::vector<std::string_view> known;
  for (const Node& property : properties.members()) known.push_back(property.key());
  if (!reportMisspelling(map, member, known, *findings_)) reportUnknown(member, known, *findings_);
  return false;
}

bool Conformer::checkRequired(const Node& map, const Field& schema) {
  // OpenAPI v2 drops defaults and keeps the fields required that they would have filled.
  if (schema_.document["swagger"]) {
    if (schema["required"]) gaps_.insert("comes from OpenAPI v2, which cannot tell what fields a manifest must have");
    return true;
  }
  std::vector<std::string_view> names;
  if (schema["x-kubernetes-embedded-resource"].isTrue()) names = {"apiVersion", "kind"};
  for (const Field name : schema["required"].items()) names.push_back(name.string());
  bool conforms = true;
  for (const std::string_view name : names) {
    const Field member = Field(map)[name];
    const Field property = declared_["properties"][name];
    steps_ += map.children().size() / 64;
    if (member || property["default"] || (member.node() != nullptr && property["nullable"].isTrue())) continue;
    conforms = fail(RuleId::missingField, member, [&] {
      return std::pair(fmt::format("{} is required", quote(name)), "add it: the schema gives it no default");
    });
  }
  return conforms;
}

bool Conformer::checkList(const Node& list, const Field& schema, Role role) {
  bool conforms = true;
  const Field items = schema["items"];
  const std::string_view listType = schema["x-kubernetes-list-type"].string();
  const bool unique = listType == "set" || listType == "map" || schema["uniqueItems"].isTrue();
  // What a free-form list preserves, its items do too.
  if (schema["x-kubernetes-preserve-unknown-fields"].isTrue()) role = Role::constraint;
  const Field outer = std::exchange(declared_, declared_["items"]);
  std::set<std::string> seen;
  for (const Node& item : list.children()) {
    conforms &= check(item, items, role == Role::constraint ? role : Role::value);
    if (!unique) continue;
    std::string key = listType == "map" ? "" : toJson(item);
    for (const Field name : schema["x-kubernetes-list-map-keys"].items()) {
      const Field part = Field(item)[name.string()];
      const Node* value = (part ? part : items["properties"][name.string()]["default"]).node();
      key += fmt::format("{},", value != nullptr ? toJson(*value) : "");
    }
    if (seen.insert(key).second) continue;
    conforms = fail(RuleId::duplicateEntry, item, [&] {
      return std::pair(subjectOf(item, *findings_) + " repeats an earlier one", "keep one of the two");
    });
  }
  declared_ = outer;
  return checkSize(list, list.children().size(), schema["minItems"], schema["maxItems"], "item") && conforms;
}

bool Conformer::matches(const Node& value, const Field& branch) {
  Findings* const findings = std::exchange(findings_, nullptr);
  const bool conforms = check(value, branch, Role::constraint);
  findings_ = findings;
  return conforms;
}

bool Conformer::checkBranches(const Node& value, const Field& schema, Role role) {
  bool conforms = true;
  for (const Field branch : schema["allOf"].items()) {
    // OpenAPI v3 wraps a lone reference in allOf so as to give it a description.
    const bool wraps = branch["$ref"] && schema["allOf"].items().size() == 1 && !schema["properties"];
    conforms &= check(value, branch, wraps ? role : Role::constraint);
  }
  const std::size_t undecidedBefore = undecided_;
  const auto matching = [&](std::string_view key) {
    return std::ranges::count_if(schema[key].items(), [&](const Field branch) { return matches(value, branch); });
  };
  std::string_view fault;
  if (!schema["anyOf"].items().empty() && matching("anyOf") == 0) fault = "fits none of the forms under anyOf";
  if (!schema["oneOf"].items().empty() && matching("oneOf") != 1)
    fault = "must fit exactly one of the forms under oneOf";
  if (schema["not"] && matches(value, schema["not"])) fault = "has the form that is ruled out under not";
  if (fault.empty() || undecided_ != undecidedBefore) return conforms;
  return fail(RuleId::invalidValue, value, [&] {
    return std::pair(fmt::format("{} {} in its schema", subjectOf(value, *findings_), fault),
                     "the schema says which fields go together");
  });
}

}  // namespace preroll::validate
