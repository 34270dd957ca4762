#pragma once

#include <set>

#include "api/schema.h"
#include "formats/strings.h"
#include "manifest/findings.h"
#include "support/limits.h"
#include "validate/custom/store.h"

namespace preroll::validate {

using formats::Match;

/// For one of the six types that a CRD may name.
std::optional<api::Form> formNamed(std::string_view type);

/// Holds values against a JSON Schema as the API server does for a custom resource: it validates the object with its
/// defaults filled in, and refuses a field that the schema does not name.
class Conformer {
 public:
  struct Context {
    const CustomSchemas::Store& store;
    const api::Server& server;
    const Object* live = nullptr;  ///< A value that it holds already is let through, as the server does.
  };

  /// Without `findings` it only gives verdicts.
  Conformer(const CustomSchema& schema, const Context& context, Findings* findings)
      : schema_(schema), context_(context), findings_(findings) {}

  /// A whole resource as it was written, apart from its metadata's own structure.
  bool checkObject(const Object& object);
  /// A value as it is, without defaults.
  bool checkValue(const Node& value) { return check(value, schema_.root, Role::value); }

  /// Whether some value has CEL rules that can be evaluated. That is left to the caller.
  bool hasRules() const { return hasRules_; }
  /// What was left unchecked, each as the end of a sentence about the schema.
  const std::set<std::string_view>& gaps() const { return gaps_; }

 private:
  enum class Role {
    resource,
    value,
    constraint,  ///< The schema is a branch of `allOf` or the like: it narrows a value and does not list its fields.
  };

  bool check(const Node& value, const Field& schema, Role role);
  bool checkKeywords(const Node& value, const Field& schema, Role role);
  bool checkType(const Node& value, const Field& schema);
  bool checkMap(const Node& map, const Field& schema, Role role);
  bool checkMember(const Node& map, const Node& member, const Field& schema, Role role);
  bool checkRequired(const Node& map, const Field& schema);
  bool checkList(const Node& list, const Field& schema, Role role);
  bool checkBranches(const Node& value, const Field& schema, Role role);
  bool checkScalar(const Node& value, const Field& schema);
  bool checkNumber(const Node& value, const Field& schema);
  bool checkEnum(const Node& value, const Field& allowed);
  bool checkSize(const Node& value, std::size_t size, const Field& least, const Field& most, std::string_view unit);
  Match match(const Node& value, const Field& branch);
  /// Notes something that could not be judged. Gives true, since the value may well conform.
  bool leaveOpen(std::string_view gap);
  void meetRules();

  /// The same place in the manifest, which is where findings point. Absent for a default.
  Field asWritten(const Field& field) const;
  bool isUnchanged(const Field& field) const;
  bool mayReport() { return findings_ != nullptr && ++faults_ <= limits::findingsPerObject; }

  /// Gives whether the value conforms all the same. `describe` gives the message and the help for a subject such as
  /// `"port"`, and is called only if they are needed.
  template <typename Describe>
  bool fail(RuleId rule, const Field& field, Describe describe) {
    if (onlyNames_) return true;
    if (!mayReport() || isUnchanged(field)) return false;
    // A published schema may show defaults that no server applies, such as {} for every struct.
    const Field place = asWritten(*field.nearest());
    if (place.node() == nullptr && schema_.origin != CustomSchema::Origin::definition) return false;
    auto [message, help] = describe(subjectAt(place));
    findings_->report(rule, asWritten(field), std::move(message), std::move(help));
    return false;
  }
  std::string subjectAt(const Field& written) const;

  const CustomSchema& schema_;
  Context context_;
  Findings* findings_;
  std::set<std::string_view> gaps_;
  const Node* defaulted_ = nullptr;  ///< The root of the tree in hand, if that is not the written one.
  bool onlyNames_ = false;           ///< In a status that the server decodes and then discards.
  bool inBranch_ = false;            ///< Below `anyOf`, `oneOf` or `not`.
  bool isReferred_ = false;          ///< Below `$ref`.
  bool hasRules_ = false;
  std::size_t faults_ = 0;
  std::size_t depth_ = 0;
  std::size_t steps_ = 0;
  std::size_t undecided_ = 0;
};

}  // namespace preroll::validate
