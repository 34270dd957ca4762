#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "diagnostics/diagnostic.h"
#include "manifest/object.h"
#include "manifest/secrecy.h"

namespace preroll {

inline constexpr std::string_view ignoreAnnotation = "preroll/ignore";

/// The rule ids that the object's annotation lists.
std::vector<std::string_view> ignoredRules(const Object& object);

/// What a check knows of the `${VARIABLES}` behind an error: a text whose variables could cure it, or an empty one if
/// no value could. Where a check does not say, the error's rule decides.
using Cure = std::optional<std::string_view>;

inline Cure cureIf(bool curable, std::string_view text) { return curable ? text : std::string_view(); }

/// Collects the findings about one object, so that one mistake gives one finding: once a field has an error, later
/// findings at it or below it are dropped.
/// An error that some value of a `${VARIABLE}` could cure becomes a note.
class Findings {
 public:
  Findings(const Object& object, Diagnostics& sink) : object_(object), sink_(sink) {}

  const Object& object() const { return object_; }

  /// The rule gives the severity. A Secret's text is taken out of the finding wherever it stands in double quotes.
  void report(RuleId rule, const Field& field, std::string message, std::string help, Aim aim = Aim::value,
              Cure cure = {});

  /// The same for one of several faults that a field may have independently. It explains no later finding, and is
  /// certain whatever variables there are.
  void reportAlso(RuleId rule, const Field& field, std::string message, std::string help, Severity severity);

  /// Makes warnings of a rule's errors from here on, for a fault that the server lets pass.
  void tolerate(RuleId rule) { tolerated_ = rule; }

  /// Drops later findings at or below `field`, because one already made explains them: a misspelt `imgae` explains
  /// the missing `image`. A finding that was tolerated explains nothing.
  void explain(const Field& field);

  /// Whether `field`, or something above or below it, has an error or is explained. A check that compares two fields
  /// asks this first. Free while the object has no error.
  bool isSuspect(const Field& field) const;
  /// The same for a check that deals with the variables below `field` itself.
  bool isSuspectBesidesVariables(const Field& field) const;

  bool hasErrors() const { return errors_ > 0; }
  /// Whether some error became a note, so that the server's answer is not known.
  bool hasUnresolved() const { return unresolved_; }

 private:
  struct Settled {
    FieldPath path;
    bool unresolved = false;  ///< Its error became a note.
  };

  bool isSuspect(const Field& field, bool variablesBelow) const;
  void add(Diagnostic finding, const Field& field, FieldPath path, Aim aim);

  const Object& object_;
  Diagnostics& sink_;
  Redactor redactor_;
  std::vector<Settled> settled_;
  std::size_t reported_ = 0;
  std::size_t errors_ = 0;
  bool unresolved_ = false;
  std::optional<RuleId> tolerated_;
  bool lastWasTolerated_ = false;
};

}  // namespace preroll
