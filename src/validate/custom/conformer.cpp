#include "validate/custom/conformer.h"

#include <algorithm>
#include <utility>

#include "api/schema.h"
#include "support/format.h"
#include "support/text.h"
#include "validate/custom/defaulting.h"
#include "validate/structure/mismatch.h"
#include "validate/structure/structure.h"

namespace preroll::validate {
namespace {

constexpr std::string_view endless = "is too deep or too branched to follow to its end";

/// Keywords of JSON Schema that no CRD can have, and that are not checked.
bool hasForeignKeyword(const Field& schema) {
  return std::ranges::any_of(schema.members(), [](const Node& keyword) {
    return isAmong(keyword.key(), {"const", "if", "contains", "dependencies", "dependentRequired", "dependentSchemas",
                                   "patternProperties", "propertyNames", "prefixItems"}) ||
           (keyword.key() == "additionalProperties" && keyword.boolean() == false);
  });
}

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

bool Conformer::checkObject(const Object& object) {
  Arena arena;
  const auto defaulted = withDefaults(object, schema_, context_.server, UnknownFields::keep, arena);
  if (!defaulted) return leaveOpen(endless);
  defaulted_ = defaulted->root != object.root ? defaulted->root : nullptr;
  const bool conforms = check(*defaulted->root, schema_.root, Role::resource);
  defaulted_ = nullptr;
  return conforms;
}

bool Conformer::leaveOpen(std::string_view gap) {
  gaps_.insert(gap);
  ++undecided_;
  return true;
}

void Conformer::meetRules() {
  if (schema_.document["swagger"]) {
    leaveOpen("comes from OpenAPI v2, which lacks the defaults that its CEL rules count on");
  } else if (isReferred_ || inBranch_) {
    leaveOpen("has CEL rules where no CRD can have them");
  } else {
    hasRules_ = true;
  }
}

Field Conformer::asWritten(const Field& field) const {
  if (defaulted_ == nullptr) return field;
  Field place = *findings_->object().root;
  const auto line = ancestry(*defaulted_, *field.nearest());
  for (std::size_t i = 1; i < line.size(); ++i) {
    const auto index = static_cast<std::size_t>(line[i] - line[i - 1]->children().data());
    if (line[i - 1]->isMap()) {
      place = place[line[i]->key()];
    } else if (index < place.items().size()) {
      place = place.items()[index];
    } else {
      return place;
    }
  }
  for (const std::string_view key : field.missingKeys()) place = place[key];
  return place;
}

std::string Conformer::subjectAt(const Field& written) const {
  return written.node() != nullptr ? subjectOf(*written.node(), *findings_)
         : written.key().empty()   ? "an item"
                                   : fmt::format("{}, as its default makes it,", quote(written.key()));
}

bool Conformer::isUnchanged(const Field& field) const {
  if (context_.live == nullptr) return false;
  // For a missing field, that is the map that lacks it.
  const FieldPath path = pathOf(defaulted_ != nullptr ? *defaulted_ : *findings_->object().root, *field.nearest());
  const Node* old = fieldAt(*context_.live->root, path).node();
  return old != nullptr && sameValue(*old, *field.nearest());
}

bool Conformer::check(const Node& value, const Field& schema, Role role) {
  if (schema.type() != Type::map) return true;
  if (depth_ >= maxSchemaDepth || ++steps_ > maxSchemaSteps) return leaveOpen(endless);
  ++depth_;
  const bool conforms = checkKeywords(value, schema, role);
  --depth_;
  return conforms;
}

bool Conformer::checkKeywords(const Node& value, const Field& schema, Role role) {
  if (const Field reference = schema["$ref"]) {
    // OpenAPI describes these two as strings, though the server takes numbers too.
    const std::string_view name = reference.string();
    if (name.ends_with(".Quantity") || name.ends_with(".IntOrString")) return true;
    const Field target = schema_.resolve(name, steps_);
    if (!target) return leaveOpen("refers to a part that is not in its file");
    const bool wasReferred = std::exchange(isReferred_, true);
    const bool conforms = check(value, target, role);
    isReferred_ = wasReferred;
    return conforms;
  }
  // Of all keywords, only the type and the enum say anything about a null.
  if (value.isNull() && (schema["nullable"].isTrue() || role == Role::constraint))
    return checkEnum(value, schema["enum"]);
  if (!onlyNames_ && !checkType(value, schema)) return false;
  if (!schema["x-kubernetes-validations"].items().empty()) meetRules();
  if (inBranch_ && hasForeignKeyword(schema)) leaveOpen("has keywords that no CRD can have");

  bool conforms = checkEnum(value, schema["enum"]);
  if (value.isMap()) conforms &= checkMap(value, schema, role);
  if (value.isList()) conforms &= checkList(value, schema, role);
  if (value.isScalar()) conforms &= checkScalar(value, schema);
  return conforms && (onlyNames_ || checkBranches(value, schema, role));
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
  if (conforms || !mayReport()) return conforms;
  if (const Node* written = asWritten(value).node()) {
    const auto named = formNamed(choices.empty() ? type.string() : choices.front().text());
    reportWrongType(*written, either ? api::Form::intOrString : named.value_or(api::Form::string), *findings_);
  }
  return false;
}

bool Conformer::checkMap(const Node& map, const Field& schema, Role role) {
  bool conforms = true;
  for (const Node& member : map.children()) {
    if (role == Role::resource) onlyNames_ = member.key() == "status" && schema_.ownStatus;
    conforms &= checkMember(map, member, schema, role);
  }
  if (role == Role::resource) onlyNames_ = false;
  conforms &= checkRequired(map, schema);
  return checkSize(map, map.children().size(), schema["minProperties"], schema["maxProperties"], "field") && conforms;
}

bool Conformer::checkMember(const Node& map, const Node& member, const Field& schema, Role role) {
  const Field properties = schema["properties"];
  steps_ += properties.members().size() / 64;
  const bool embedded = schema["x-kubernetes-embedded-resource"].isTrue();
  if ((role == Role::resource || embedded) && isObjectHeader(member.key())) {
    if (member.key() != "metadata") return true;
    if (const Field written = embedded && findings_ != nullptr ? asWritten(member) : Field())
      checkStructure(*written.node(), api::metadataShape(), context_.server, *findings_);
    return check(member, properties["metadata"], Role::constraint);
  }
  if (const Field own = schemaOfMember(schema, member.key()); own.type() == Type::map)
    return check(member, own, role == Role::constraint ? role : Role::value);

  if (role == Role::constraint || schema_.keepsUnknownFields(schema, role == Role::resource)) return true;
  if (!mayReport()) return false;
  const Node* written = asWritten(member).node();
  if (written == nullptr) return false;
  std::vector<std::string_view> known;
  for (const Node& property : properties.members()) known.push_back(property.key());
  if (!reportMisspelling(*asWritten(map).node(), *written, known, *findings_))
    reportUnknown(*written, known, *findings_);
  return false;
}

bool Conformer::checkRequired(const Node& map, const Field& schema) {
  // OpenAPI v2 drops defaults and keeps the fields required that they would have filled.
  if (schema_.document["swagger"]) {
    if (schema["required"]) leaveOpen("comes from OpenAPI v2, which cannot tell what fields a manifest must have");
    return true;
  }
  std::vector<std::string_view> names;
  if (schema["x-kubernetes-embedded-resource"].isTrue()) names = {"apiVersion", "kind"};
  for (const Field name : schema["required"].items()) names.push_back(name.string());
  bool conforms = true;
  for (const std::string_view name : names) {
    const Field member = Field(map)[name];
    steps_ += map.children().size() / 64;
    if (member.node() != nullptr) continue;
    conforms = fail(RuleId::missingField, member, [&](const std::string&) {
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
  std::set<std::string> seen;
  for (const Node& item : list.children()) {
    conforms &= check(item, items, role == Role::constraint ? role : Role::value);
    if (!unique) continue;
    std::string key = listType == "map" ? "" : toJson(item);
    for (const Field name : schema["x-kubernetes-list-map-keys"].items()) {
      const Node* value = item.find(name.string());
      key += fmt::format("{},", value != nullptr ? toJson(*value) : "");
    }
    if (seen.insert(key).second) continue;
    conforms = fail(RuleId::duplicateEntry, item, [&](const std::string& subject) {
      return std::pair(subject + " repeats an earlier one", "keep one of the two");
    });
  }
  return checkSize(list, list.children().size(), schema["minItems"], schema["maxItems"], "item") && conforms;
}

Match Conformer::match(const Node& value, const Field& branch) {
  Findings* const findings = std::exchange(findings_, nullptr);
  const bool inBranch = std::exchange(inBranch_, true);
  const std::size_t undecided = undecided_;
  const bool conforms = check(value, branch, Role::constraint);
  findings_ = findings;
  inBranch_ = inBranch;
  const bool decided = std::exchange(undecided_, undecided) == undecided;
  return !conforms ? Match::no : decided ? Match::yes : Match::unknown;
}

bool Conformer::checkBranches(const Node& value, const Field& schema, Role role) {
  bool conforms = true;
  for (const Field branch : schema["allOf"].items())
    conforms &= check(value, branch, referenceOf(schema) ? role : Role::constraint);

  // A branch that could not be judged may go either way, so it never makes a fault.
  const auto allows = [&](std::span<const Node> branches, std::size_t least, std::size_t most) {
    std::size_t certain = 0;
    std::size_t possible = 0;
    for (const Field branch : branches) {
      const Match result = match(value, branch);
      certain += result == Match::yes ? 1 : 0;
      possible += result != Match::no ? 1 : 0;
    }
    if (certain < least || possible > most) ++undecided_;
    return possible >= least && certain <= most;
  };
  std::string_view fault;
  if (const auto any = schema["anyOf"].items(); !any.empty() && !allows(any, 1, any.size()))
    fault = "fits none of the forms under anyOf";
  if (const auto one = schema["oneOf"].items(); !one.empty() && !allows(one, 1, 1))
    fault = "must fit exactly one of the forms under oneOf";
  if (const Field none = schema["not"]; none && !allows({none.node(), 1}, 0, 0))
    fault = "has the form that is ruled out under not";
  if (fault.empty()) return conforms;
  return fail(RuleId::invalidValue, value, [&](const std::string& subject) {
    return std::pair(fmt::format("{} {} in its schema", subject, fault), "the schema says which fields go together");
  });
}

}  // namespace preroll::validate
