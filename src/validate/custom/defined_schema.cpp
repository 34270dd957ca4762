#include <re2/re2.h>

#include "formats/patterns.h"
#include "support/format.h"
#include "support/text.h"
#include "validate/custom/definition.h"
#include "validate/expressions.h"
#include "validate/server/checker.h"

namespace preroll::validate {
namespace {

bool isSet(const Field& field) {
  return field && field.boolean() != false && (field.type() != Type::string || !field.string().empty()) &&
         (field.node()->isScalar() || !field.node()->children().empty());
}

/// The one place where branches may name types.
bool spellsIntOrString(std::span<const Node> branches) {
  return branches.size() == 2 && Field(branches[0])["type"].string() == "integer" &&
         Field(branches[1])["type"].string() == "string";
}

class SchemaChecker {
 public:
  SchemaChecker(const Conformer::Context& context, Findings& findings) : context_(context), findings_(findings) {}

  void checkRoot(const Field& root) {
    if (root["type"].string("object") != "object") {
      findings_.report(RuleId::unsupportedValue, root["type"], "a resource's schema must be that of an object",
                       "use object");
    }
    forbid(root["nullable"], "a resource cannot be null");
    const Field metadata = root["properties"]["metadata"];
    for (const Field property : metadata["properties"].members()) {
      if (property.key() == "name" || property.key() == "generateName") continue;
      findings_.report(RuleId::forbiddenField, property,
                       "of metadata, a schema may describe only name and generateName", "remove it", Aim::key);
    }
    check(root, true);
  }

 private:
  void forbid(const Field& field, std::string_view why) {
    if (!isSet(field)) return;
    findings_.report(RuleId::forbiddenField, field, fmt::format("{} is not allowed here: {}", field.key(), why),
                     "remove it", Aim::key);
  }

  void check(const Field& schema, bool checksDefaults) {
    if (schema.type() != Type::map) return;
    checkKeywords(schema);
    checkType(schema);
    checkListType(schema);
    checkBranches(schema);
    for (const Field rule : schema["x-kubernetes-validations"].items()) checkRule(rule);
    // Defaults in and around an object's metadata follow rules of their own.
    checksDefaults = checksDefaults && !schema["x-kubernetes-embedded-resource"].isTrue();
    if (schema["default"] && checksDefaults && !findings_.hasErrors()) {
      const CustomSchema own{schema};
      Conformer(own, {context_.store, context_.server}, &findings_).checkValue(*schema["default"].node());
    }
    for (const Field property : schema["properties"].members()) check(property, checksDefaults);
    check(schema["items"], checksDefaults);
    check(schema["additionalProperties"], false);  // the server does not look for defaults there
  }

  void checkRule(const Field& rule) {
    constexpr std::array<std::string_view, 2> variables = {"self", "oldSelf"};
    server::Checker check(context_.server, findings_);
    check.require(rule["rule"]);
    check.oneOf(rule["reason"],
                {"FieldValueInvalid", "FieldValueForbidden", "FieldValueRequired", "FieldValueDuplicate"},
                server::Presence::ifSet);
    for (const std::string_view key : {"rule", "messageExpression"})
      checkExpression(rule[key], variables, context_.server, findings_);
  }

  void checkKeywords(const Field& schema) {
    for (const Field keyword : schema.members()) {
      const std::string_view key = keyword.key();
      if (key == "$ref" || key == "id" || key == "definitions" || key == "dependencies" || key == "patternProperties" ||
          key == "additionalItems") {
        forbid(keyword, "a CRD's schema has only part of JSON Schema");
      } else if (key == "uniqueItems") {
        forbid(keyword, "x-kubernetes-list-type: set does that job");
      } else if (key == "additionalProperties" && keyword && !keyword.isTrue() && isSet(schema["properties"])) {
        findings_.report(RuleId::conflictingFields, keyword,
                         "a schema cannot have both properties and additionalProperties",
                         "remove additionalProperties: unknown fields are refused without it", Aim::key);
      } else if (key == "x-kubernetes-preserve-unknown-fields" && keyword.boolean() == false) {
        findings_.report(RuleId::invalidValue, keyword, "this can only be true", "leave it out");
      } else if (key == "items" && !keyword.items().empty()) {
        findings_.report(RuleId::invalidValue, keyword, "items must be one schema", "give all items the same schema");
      } else if (key == "pattern") {
        checkPattern(keyword);
      }
    }
  }

  void checkPattern(const Field& pattern) {
    const std::string_view text = pattern.string();
    if (formats::compiledPattern(text) != nullptr || !formats::isRefusedByGo(RE2(std::string(text), RE2::Quiet)))
      return;
    findings_.report(RuleId::invalidValue, pattern,
                     "the pattern is not a regular expression that the server can compile",
                     "use RE2's syntax, which has no lookaround and no backreferences");
  }

  void checkType(const Field& schema) {
    const Field type = schema["type"];
    const std::string_view name = type.string();
    if (name.empty()) {
      if (schema["x-kubernetes-int-or-string"].isTrue() || schema["x-kubernetes-preserve-unknown-fields"].isTrue())
        return;
      findings_.report(RuleId::missingField, type, "every field in a CRD's schema needs a type",
                       "add one, or x-kubernetes-preserve-unknown-fields: true for a free-form value");
    } else if (!formNamed(name)) {
      findings_.report(RuleId::unsupportedValue, type, quote(name) + " is not a type",
                       "use object, array, string, integer, number or boolean");
    } else if (name == "array" && !schema["items"]) {
      findings_.report(RuleId::missingField, schema["items"], "an array needs a schema for its items", "add items");
    }
  }

  void checkListType(const Field& schema) {
    const Field listType = schema["x-kubernetes-list-type"];
    const Field keys = schema["x-kubernetes-list-map-keys"];
    const std::string_view name = listType.string("atomic");
    if (name != "atomic" && name != "set" && name != "map") {
      return findings_.report(RuleId::unsupportedValue, listType, quote(name) + " is not a list type",
                              "use atomic, set or map");
    }
    if (schema["type"].string() != "array") forbid(listType, "only an array has a list type");
    if (name != "map") return forbid(keys, "only a list of type map has keys");
    if (keys.items().empty())
      findings_.report(RuleId::missingField, keys, "a list of type map needs keys", "name at least one");
    const Field items = schema["items"];
    for (const Field key : keys.items()) {
      const Field property = items["properties"][key.string()];
      if (property && (property["default"] || server::hasItem(items["required"], key.string()))) continue;
      findings_.report(RuleId::invalidValue, key,
                       fmt::format("the key {} is not sure to be in every item", quote(key.string())),
                       "make it a property of the items, and require it or give it a default");
    }
  }

  void checkBranches(const Field& schema) {
    for (const std::string_view key : {"allOf", "anyOf", "oneOf"}) {
      if (key == "anyOf" && spellsIntOrString(schema[key].items())) continue;
      for (const Field branch : schema[key].items()) checkBranch(branch);
    }
    checkBranch(schema["not"]);
  }

  void checkBranch(const Field& branch) {
    if (branch.type() != Type::map) return;
    checkKeywords(branch);
    constexpr std::string_view why = "below allOf, anyOf, oneOf and not, a schema may only narrow values";
    for (const std::string_view key : {"type", "description", "title", "default", "nullable"}) forbid(branch[key], why);

    checkBranches(branch);
    for (const Field property : branch["properties"].members()) checkBranch(property);
    checkBranch(branch["items"]);
  }

  const Conformer::Context& context_;
  Findings& findings_;
};

}  // namespace

void checkDefinedSchema(const Field& root, const Conformer::Context& context, Findings& findings) {
  SchemaChecker(context, findings).checkRoot(root);
}

}  // namespace preroll::validate
