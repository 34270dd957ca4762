#pragma once

#include "admission/policies/review.h"
#include "formats/strings.h"

namespace preroll::admission {

/// Whether something holds, and else what that depends on.
struct Truth {
  formats::Match match = formats::Match::yes;
  std::string dependsOn = {};

  static Truth of(bool holds) { return {holds ? formats::Match::yes : formats::Match::no}; }
  static Truth unknown(std::string what) { return {formats::Match::unknown, std::move(what)}; }
  bool isYes() const { return match == formats::Match::yes; }
  bool isNo() const { return match == formats::Match::no; }

  /// Makes this hold only if the other does too, and gives whether it still may.
  bool narrow(Truth other) {
    if (!isNo() && (isYes() || other.isNo())) *this = std::move(other);
    return !isNo();
  }
};

/// For a policy's `matchConstraints`, a binding's `matchResources`, or a webhook. Without rules, all resources match.
Truth matchesResources(const Field& criteria, Review& review);

/// The server shows no policy or webhook a request about policies or webhooks.
bool isExempt(const Object& object);

}  // namespace preroll::admission
