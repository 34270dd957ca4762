#pragma once

#include <bitset>
#include <compare>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "diagnostics/applier_name.h"
#include "diagnostics/field_path.h"
#include "diagnostics/rule_id.h"

namespace preroll {

enum class Severity { note, warning, error };

std::string_view name(Severity severity);

/// The id as users write it: `unknown-field`.
std::string_view name(RuleId rule);

/// Indexed by RuleId.
using RuleSet = std::bitset<ruleCount>;

/// Lines and columns count from 1, columns in characters. Line 0 means "not known".
struct Position {
  std::uint32_t line = 0;
  std::uint32_t column = 0;

  auto operator<=>(const Position&) const = default;
};

/// The part of a source line around a finding. Empty where the line could show a Secret's values.
struct Excerpt {
  std::string before;
  std::string marked;  ///< What to underline.
  std::string after;

  bool empty() const { return before.empty() && marked.empty() && after.empty(); }
};

/// A place in one of the user's files.
struct Location {
  std::string file;
  Position position;
  Excerpt excerpt;
  std::vector<std::string> ignored;  ///< The rule ids that comments there list.
};

struct ObjectName {
  std::string kind;
  std::string ns;
  std::string name;

  /// "Deployment shop/web", or "Deployment web" without a namespace.
  std::string text() const;
};

/// One finding. Its strings may hold anything that a manifest does: a renderer escapes them for its format.
struct Diagnostic {
  RuleId rule;
  Severity severity = Severity::error;
  Location location;
  ObjectName object;  ///< Empty for a finding about a file.
  FieldPath field;
  std::string message;  ///< What is wrong. No capital at the start, no full stop at the end.
  std::string help;     ///< How to mend it, written the same way.
  RuleSet mootIfError;  ///< Rules of other findings about the object. While one is an error, this adds nothing.
  RuleSet ignored;      ///< The rules that the object asks not to hear of. The engine drops their findings at the end.
  std::string target;   ///< Set where a file's findings depend on the overlay or values that it is rendered with.
  std::optional<ApplierName> applier;     ///< The one that was assumed. A report's findings all have one.
  std::optional<std::size_t> declared;    ///< The index of its declared target, which may set rule levels of its own.
  std::optional<bool> isNew;              ///< Whether the old side lacks it. Only in a plan that has one.
  std::vector<std::string> otherTargets;  ///< Those that have the very same finding.
  bool isSaidOnce = false;                ///< A report keeps one of those with its message: one old, and one new.

  bool isOld() const { return isNew == false; }
};

using Diagnostics = std::vector<Diagnostic>;

/// A finding with its rule's own severity.
Diagnostic diagnose(RuleId rule, Location location, std::string message, std::string help);

/// "Deployment shop/web, in prod"; empty for a finding about a plain file.
std::string subjectOf(const Diagnostic& diagnostic);

/// Orders by file and position, and keeps one of the findings that say the same thing at the same place. It is new
/// if any of them is.
void sortAndMerge(Diagnostics& diagnostics);

/// Names the applier of those findings that name none yet.
void setApplier(std::span<Diagnostic> findings, ApplierName applier);

/// Moves `more` to the end of `diagnostics`.
void append(Diagnostics& diagnostics, Diagnostics more);

}  // namespace preroll
