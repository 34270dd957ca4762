#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "diagnostics/diagnostic.h"
#include "manifest/object.h"

namespace preroll {

inline constexpr std::string_view ignoreAnnotation = "preroll/ignore";

/// The rule ids that the object's annotation lists.
std::vector<std::string_view> ignoredRules(const Object& object);

/// Collects the findings about one object, so that one mistake gives one finding: once a field has an error, later
/// findings at it or below it are dropped.
/// An error that is due only to a `${VARIABLE}` still to be substituted becomes a note.
class Findings {
 public:
  Findings(const Object& object, Diagnostics& sink) : object_(object), sink_(sink) {}

  const Object& object() const { return object_; }

  /// The rule gives the severity. Never quote a Secret's values.
  void report(RuleId rule, const Field& field, std::string message, std::string help, Aim aim = Aim::value);

  /// Drops later findings at or below `field`, because one already made explains them: a misspelt `imgae` explains
  /// the missing `image`.
  void explain(const Field& field);

  /// Whether `field`, or something above or below it, has an error or is explained. A check that compares two fields
  /// asks this first. Free while the object has no error.
  bool isSuspect(const Field& field) const;

  bool hasErrors() const { return errors_ > 0; }
  /// Whether some error became a note, so that the server's answer is not known.
  bool hasUnresolved() const { return unresolved_; }

 private:
  const Object& object_;
  Diagnostics& sink_;
  std::vector<FieldPath> settledPaths_;
  std::size_t reported_ = 0;
  std::size_t errors_ = 0;
  bool unresolved_ = false;
};

}  // namespace preroll
