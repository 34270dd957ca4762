#pragma once

#include <string>
#include <vector>

#include "api/handling.h"
#include "manifest/edit.h"

namespace preroll::admission {

enum class Operation : std::uint8_t { create, update, remove };

/// A request that has passed validation, or that a controller makes.
struct Request {
  Operation operation = Operation::create;
  Object object;                            ///< As the server would store it. For a deletion, as it was read.
  const Object* old = nullptr;              ///< Of an update, as it was read.
  const Node* written = nullptr;            ///< The tree that `object` was made from, which objections point into.
  const api::Handling* handling = nullptr;  ///< Null if a controller makes the request.
};

/// What one admission plugin has to say. An error is a refusal.
struct Objection {
  RuleId rule;
  Field field;
  std::string message;  ///< In the server's words, where it has any.
  std::string help;
  Severity severity = Severity::error;
  const Object* policy = nullptr;  ///< One that could not be judged, and that nothing else checks for faults.
};

struct Answer {
  Object admitted;  ///< With what the built-in plugins fill in.
  std::vector<Objection> objections = {};
  std::string mutator =
      {};  ///< A webhook or a policy that may change the object first: `MutatingWebhookConfiguration "x"`.
  bool isJudged = false;  ///< Some policy, level, range or quota applies.

  /// For a sentence about a refusal; empty without a mutator.
  std::string caveat() const { return mutator.empty() ? "" : ", unless " + mutator + " mends that first"; }
  /// The first one; null if the request is admitted.
  const Objection* refusal() const {
    const auto first = std::ranges::find(objections, Severity::error, &Objection::severity);
    return first != objections.end() ? &*first : nullptr;
  }
};

/// Adds an objection to the findings about a manifest. `field` is its place there.
void report(const Objection& objection, const Object& manifest, const Field& field, Diagnostics& sink);

}  // namespace preroll::admission
