#pragma once

#include "admission/policies/review.h"

namespace preroll::admission {

/// The admission policies that have a binding, and the mutating webhooks, of one cluster.
class Policies {
 public:
  explicit Policies(const cluster::Surroundings& surroundings);

  bool hasValidating() const { return !validating_.empty(); }

  /// Adds what the ValidatingAdmissionPolicies say.
  void validate(Review& review, Answer& answer) const;
  /// The first webhook configuration or policy that may change the object; null if none matches.
  const Object* mutatorOf(Review& review) const;

  struct Bound {
    const Object* policy;
    const Object* binding;
  };

 private:
  std::vector<Bound> validating_;
  std::vector<Bound> mutating_;
  std::vector<const Object*> webhooks_;
};

}  // namespace preroll::admission
