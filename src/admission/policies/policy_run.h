#pragma once

#include <map>

#include "admission/policies/matching.h"

namespace preroll::admission {

/// The expressions of one policy or webhook, evaluated for one request and one parameter object.
class PolicyRun {
 public:
  /// `spec` has the `variables` and the `matchConditions`. `parameters` may be null.
  PolicyRun(const Field& spec, const Object* parameters, Review& review);
  PolicyRun(const PolicyRun&) = delete;
  PolicyRun& operator=(const PolicyRun&) = delete;

  struct Result {
    cel::Value value;
    const cel::Program* program = nullptr;
    const Node* lastRead = nullptr;  ///< In the object.
  };

  Result evaluate(const Field& expression);
  /// False if one is. Otherwise the first that is unknown or fails, or else true.
  Result matchConditions();
  std::optional<std::string> message(const Field& expression);

 private:
  cel::Value variable(std::string_view name);

  Field spec_;
  cel::Evaluation evaluation_;
  std::vector<cel::Binding> bindings_;
  std::map<std::string_view, Result> variables_;
  std::size_t depth_ = 0;
};

}  // namespace preroll::admission
