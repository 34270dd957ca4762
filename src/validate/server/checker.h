#pragma once

#include <cstdint>
#include <initializer_list>
#include <limits>
#include <span>
#include <string>
#include <string_view>

#include "api/server.h"
#include "formats/names.h"
#include "manifest/findings.h"
#include "support/text.h"
#include "validate/server/entry_index.h"

namespace preroll::validate::server {

using formats::allParts;
using formats::Format;

/// How the server treats a field that is left out, empty or zero.
enum class Presence {
  optional,  ///< It may be left out, and "" or 0 means the same.
  ifSet,     ///< It may be left out, but "" or 0 is judged like any value.
  required,
};

using Words = std::initializer_list<std::string_view>;

inline constexpr std::int64_t unbounded = std::numeric_limits<std::int64_t>::max();
inline constexpr std::int64_t maxInt32 = std::numeric_limits<std::int32_t>::max();

bool hasItem(const Field& list, std::string_view value);
/// Also where some value of a variable would put it there.
bool mayHaveItem(const Field& list, std::string_view value);
/// Present, and neither an empty string nor an empty list.
bool isFilled(const Field& field);
/// The text of a field whose empty value takes a default.
std::string_view textOr(const Field& field, std::string_view fallback);

/// The vocabulary that the server's rules are written in. A check that gives a bool says whether the value can be
/// relied on, so that checks which depend on it can be left out.
class Checker {
 public:
  Checker(const api::Server& server, Findings& findings, const Object* existing = nullptr)
      : server_(server), findings_(findings), existing_(existing) {}

  const Object& object() const { return findings_.object(); }
  /// Null for a create.
  const Object* existing() const { return existing_; }
  bool atLeast(int minor) const { return server_.atLeast(minor); }
  bool gate(std::string_view name) const { return server_.gate(name); }
  /// The field, or an absent one if the server drops it because that feature gate is off.
  Field gated(const Field& field, std::string_view name) const { return field && !gate(name) ? Field() : field; }
  bool isServerSide() const { return server_.applyMode == api::ApplyMode::serverSide; }
  /// Whether a map's entry reaches the server: client-side apply drops those that are null.
  bool isSent(const Field& entry) const { return entry || (isServerSide() && entry.node() != nullptr); }
  bool isSuspect(const Field& field) const { return findings_.isSuspect(field); }
  bool isSuspectBesidesVariables(const Field& field) const { return findings_.isSuspectBesidesVariables(field); }

  /// Says nothing if the field, or something above or below it, has an error already. Gives false.
  bool report(RuleId rule, const Field& field, std::string message, std::string help, Aim aim = Aim::value,
              Cure cure = {});

  bool require(const Field& field, std::string_view help = {});
  void requireEach(const Field& parent, Words keys);
  /// `where` completes "... is not allowed".
  void forbid(const Field& field, std::string_view where, std::string_view help = "remove it");
  /// Reports `field` as clashing with another setting; `clash` completes "... cannot be used".
  void conflict(const Field& field, std::string_view clash, std::string_view help);
  /// The one of these members that is set; absent if none is.
  Field exactlyOne(const Field& parent, Words keys);
  Field atMostOne(const Field& parent, Words keys);
  /// The member that a valid `type` calls for, such as `pods` for "Pods". The other members must be absent.
  Field chosenBy(const Field& type, const Field& parent, Words keys);

  bool text(const Field& field, const Format& format, Presence presence = Presence::optional);
  /// Judges `part`, which is taken from the field's key or value.
  bool textPart(const Field& field, std::string_view part, const Format& format, Aim aim = Aim::value);
  bool key(const Field& entry, const Format& format) { return textPart(entry, entry.key(), format, Aim::key); }
  void eachText(const Field& list, const Format& format);
  bool maxLength(const Field& field, std::size_t most);

  bool oneOf(const Field& field, Words choices, Presence presence = Presence::optional);
  void eachOneOf(const Field& list, Words choices);
  /// A list that is required, and in which "*" must stand alone.
  bool wildcardList(const Field& list);

  bool range(const Field& field, std::int64_t least, std::int64_t most, Presence presence = Presence::ifSet);
  bool notNegative(const Field& field) { return range(field, 0, unbounded); }
  void maxItems(const Field& list, std::size_t most);
  /// preroll's own limit on labels and containers, which are compared pair by pair.
  bool withinLimit(const Field& collection);

  /// Reports `field` if `seen` has its key already. `what` names what is repeated.
  bool unique(EntryIndex& seen, const Field& field, const EntryKey& key, std::string_view what);
  bool unique(EntryIndex& seen, const Field& field, std::string_view what) {
    return unique(seen, field, {field.string()}, what);
  }
  /// `text`, and then `unique`.
  bool uniqueText(EntryIndex& seen, const Field& field, const Format& format, std::string_view what,
                  Presence presence = Presence::required);
  void uniqueItems(const Field& list, std::string_view what);

 private:
  /// Whether there is a value to judge; reports a required one that is missing.
  bool isJudged(const Field& field, bool isZero, Presence presence, std::string_view help = {});

  const api::Server& server_;
  Findings& findings_;
  const Object* existing_;
};

}  // namespace preroll::validate::server
