#pragma once

#include <set>

#include "api/schema.h"
#include "support/limits.h"
#include "validate/custom/store.h"

namespace preroll::validate {

/// For one of the six types that a CRD may name.
std::optional<api::Form> formNamed(std::string_view type);

/// Holds values against a JSON Schema as the API server does for a custom resource: nulls are pruned, defaults count
/// as present, and a field that the schema does not name is refused.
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

  /// A whole resource, apart from its metadata's own structure.
  bool checkObject(const Node& root) { return check(root, schema_.root, Role::resource); }
  bool checkValue(const Node& value) { return check(value, schema_.root, Role::value); }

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
  bool matches(const Node& value, const Field& branch);
  Field resolve(std::string_view reference);

  bool isUnchanged(const Field& field) const;
  bool mayReport() { return findings_ != nullptr && ++faults_ <= limits::findingsPerObject; }

  /// Gives whether the value conforms all the same. `describe` gives the message and the help, and is called only if
  /// they are needed.
  template <typename Describe>
  bool fail(RuleId rule, const Field& field, Describe describe) {
    if (onlyNames_) return true;
    if (!mayReport() || isUnchanged(field)) return false;
    auto [message, help] = describe();
    findings_->report(rule, field, std::move(message), std::move(help));
    return false;
  }

  const CustomSchema& schema_;
  Context context_;
  Findings* findings_;
  std::set<std::string_view> gaps_;
  Field declared_;          ///< The schema that lists the fields of the value in hand, for their defaults.
  bool onlyNames_ = false;  ///< In a status that the server decodes and then discards.
  std::size_t faults_ = 0;
  std::size_t depth_ = 0;
  std::size_t steps_ = 0;
  std::size_t undecided_ = 0;
};

}  // namespace preroll::validate
