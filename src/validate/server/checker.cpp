#include "validate/server/checker.h"

#include <algorithm>
#include <vector>

#include "manifest/variables.h"
#include "support/format.h"
#include "support/text.h"

namespace preroll::validate::server {
namespace {

std::string_view subject(const Field& field) { return field.key().empty() ? "this item" : field.key(); }

std::string alternatives(Words words, bool quoted) {
  std::vector<std::string> items;
  for (const std::string_view word : words) items.push_back(quoted ? quote(word) : std::string(word));
  return listed(items, "or");
}

std::string boundsText(std::int64_t least, std::int64_t most) {
  if (most == unbounded) return fmt::format("{} or more", least);
  if (least == -unbounded) return fmt::format("at most {}", most);
  return least == most ? std::to_string(least) : fmt::format("a value from {} to {}", least, most);
}

/// A choice such as `localhost/PATH` stands for many values.
std::string withVariableForPlaceholder(std::string_view choice) {
  for (const std::string_view word : {"KEY", "NAME", "PATH"}) {
    const std::size_t at = choice.find(word);
    if (at != std::string_view::npos)
      return fmt::format("{}${{{}}}{}", choice.substr(0, at), word, choice.substr(at + word.size()));
  }
  return std::string(choice);
}

Cure cureOfFormat(std::string_view whole, std::string_view part, const Format& format) {
  // The part may have been cut from the middle of a variable, as at the slashes of `${NAME/a/b}`.
  if (part.size() < whole.size() && !hasVariable(part))
    return cureIf(part.find_first_of("${}") != std::string_view::npos, whole);
  return cureIf(
      couldFit(part, {"", "a", "/", "a/", "/a", "a/a", ".a"}, [&](std::string_view text) { return format.fits(text); }),
      part);
}

}  // namespace

bool hasItem(const Field& list, std::string_view value) {
  return std::ranges::any_of(list.items(), [&](const Field& item) { return item.string() == value; });
}

bool mayHaveItem(const Field& list, std::string_view value) {
  return hasVariable(list.string()) ||
         std::ranges::any_of(list.items(), [&](const Field& item) { return couldBeEqual(item.string(), value); });
}

bool isFilled(const Field& field) {
  if (field.type() == Type::string) return !field.string().empty();
  return field.type() == Type::list ? !field.items().empty() : static_cast<bool>(field);
}

std::string_view textOr(const Field& field, std::string_view fallback) {
  return field.string().empty() ? fallback : field.string();
}

bool Checker::report(RuleId rule, const Field& field, std::string message, std::string help, Aim aim, Cure cure) {
  // Without an error so far, what is suspect below this field is only something that the server drops.
  if (!findings_.hasErrors() || !isSuspect(field) || (cure && hasVariable(field.string())))
    findings_.report(rule, field, std::move(message), std::move(help), aim, cure);
  return false;
}

bool Checker::require(const Field& field, std::string_view help) {
  if (isFilled(field)) return true;
  const bool written = field.node() != nullptr;
  if (help.empty()) help = field.type() == Type::list ? "add at least one item" : "give it a value";
  return report(RuleId::missingField, field,
                fmt::format("{} {}", subject(field), written ? "is empty, but is required" : "is required"),
                std::string(help));
}

void Checker::requireEach(const Field& parent, Words keys) {
  for (const std::string_view name : keys) require(parent[name]);
}

void Checker::forbid(const Field& field, std::string_view where, std::string_view help) {
  if (!field || (field.type() == Type::list && field.items().empty())) return;
  report(RuleId::forbiddenField, field, fmt::format("{} is not allowed {}", subject(field), where), std::string(help),
         Aim::key);
}

void Checker::conflict(const Field& field, std::string_view clash, std::string_view help) {
  report(RuleId::conflictingFields, field, fmt::format("{} cannot be used {}", subject(field), clash),
         std::string(help));
}

Field Checker::atMostOne(const Field& parent, Words keys) {
  Field chosen;
  for (const std::string_view name : keys) {
    const Field member = parent[name];
    if (!isFilled(member)) continue;
    if (chosen) {
      // Only an empty value would take one of the two away.
      report(RuleId::conflictingFields, member, fmt::format("{} cannot be used together with {}", name, chosen.key()),
             "keep only one of them", Aim::value, cureIf(isOnlyVariables(member.string()), member.string()));
      break;
    }
    chosen = member;
  }
  return chosen;
}

Field Checker::exactlyOne(const Field& parent, Words keys) {
  const Field chosen = atMostOne(parent, keys);
  if (!chosen) {
    report(RuleId::missingField, parent, fmt::format("{} has no {}", subject(parent), alternatives(keys, false)),
           "set exactly one of them");
  }
  return chosen;
}

Field Checker::chosenBy(const Field& type, const Field& parent, Words keys) {
  const auto isChosen = [&](std::string_view name) { return name.substr(1) == type.string().substr(1); };
  const Field chosen = parent[*std::ranges::find_if(keys, isChosen)];
  if (!chosen) {
    require(chosen, fmt::format("add it, or change {}", type.key()));
    return {};
  }
  for (const std::string_view name : keys) {
    if (parent[name] && !isChosen(name))
      conflict(parent[name], fmt::format("with {} {}", type.key(), type.string()), "remove it");
  }
  return chosen;
}

bool Checker::isJudged(const Field& field, bool isZero, Presence presence, std::string_view help) {
  if (presence == Presence::required) return require(field, help);
  return field && (presence == Presence::ifSet || !isZero);
}

bool Checker::text(const Field& field, const Format& format, Presence presence) {
  if (!isJudged(field, field.string().empty(), presence)) return presence != Presence::required;
  return field.type() == Type::string && textPart(field, field.string(), format);
}

bool Checker::textPart(const Field& field, std::string_view part, const Format& format, Aim aim) {
  if (format.fits(part)) return true;
  const Cure cure = cureOfFormat(aim == Aim::key ? field.key() : field.string(), part, format);
  if (format.fitsCharacters(part)) {
    return report(format.rule, field,
                  fmt::format("{} has {} characters, too many for {}", quote(part), part.size(), format.noun),
                  fmt::format("shorten it to {}", format.maxLength), aim, cure);
  }
  std::string help(format.help);
  if (const std::string mended = lowercase(trimmed(part)); !mended.empty() && format.fits(mended)) {
    help = "write " + quote(format.fits(trimmed(part)) ? trimmed(part) : std::string_view(mended));
  }
  return report(format.rule, field, fmt::format("{} is not {}", quote(part), format.noun), std::move(help), aim, cure);
}

void Checker::eachText(const Field& list, const Format& format) {
  for (const Field item : list.items()) textPart(item, item.string(), format);
}

bool Checker::maxLength(const Field& field, std::size_t most) {
  const std::size_t length = field.string().size();
  return length <= most ||
         report(RuleId::outOfRange, field, fmt::format("{} has {} characters", subject(field), length),
                fmt::format("shorten it to {}", most), Aim::value,
                cureIf(withoutVariables(field.string()).size() <= most, field.string()));
}

bool Checker::oneOf(const Field& field, Words choices, Presence presence) {
  const std::string_view value = field.string();
  if (field && field.type() != Type::string) return false;
  if (isAmong(value, choices)) return true;
  if (presence != Presence::required && !isJudged(field, value.empty(), presence)) return true;

  std::string help = "use " + alternatives(choices, true);
  if (value.empty() && presence == Presence::required) return require(field, help);
  if (const auto meant = closest(value, {choices.begin(), choices.size()}); meant && choices.size() > 1) {
    help = fmt::format("write {}; the choices are {}", quote(*meant), alternatives(choices, true));
  }
  const std::string_view name = field.key().empty() ? "the value" : field.key();
  const bool curable = hasVariable(value) && std::ranges::any_of(choices, [&](std::string_view one) {
                         return couldBeEqual(value, withVariableForPlaceholder(one));
                       });
  return report(RuleId::unsupportedValue, field, fmt::format("{} cannot be {}", name, quote(value)), std::move(help),
                Aim::value, cureIf(curable, value));
}

void Checker::eachOneOf(const Field& list, Words choices) {
  for (const Field item : list.items()) oneOf(item, choices, Presence::required);
}

bool Checker::wildcardList(const Field& list) {
  if (!require(list)) return false;
  return list.items().size() < 2 || !hasItem(list, "*") ||
         report(RuleId::conflictingFields, list, "\"*\" already covers the other items", "list it alone, or remove it");
}

bool Checker::range(const Field& field, std::int64_t least, std::int64_t most, Presence presence) {
  if (!field) return presence != Presence::required || require(field, "set it to " + boundsText(least, most));
  const auto value = field.integer();
  if (!value) return false;
  if ((*value >= least && *value <= most) || (*value == 0 && presence == Presence::optional)) return true;
  return report(RuleId::outOfRange, field, fmt::format("{} cannot be {}", subject(field), *value),
                "use " + boundsText(least, most));
}

void Checker::maxItems(const Field& list, std::size_t most) {
  const std::size_t count = list.items().size() + list.members().size();
  if (count <= most) return;
  report(RuleId::outOfRange, list, fmt::format("{} has {} entries", subject(list), count),
         fmt::format("keep at most {}", most));
}

bool Checker::withinLimit(const Field& collection) {
  constexpr std::size_t most = 2000;
  return collection.items().size() + collection.members().size() <= most ||
         report(RuleId::inputLimit, collection,
                fmt::format("{} has more than preroll's limit of {} entries", subject(collection), most), "keep fewer");
}

bool Checker::unique(EntryIndex& seen, const Field& field, const EntryKey& key, std::string_view what) {
  if (field.nearest() == nullptr) return true;
  const Node* earlier = seen.add(key, *field.nearest());
  if (earlier == nullptr) return true;
  // A variable has the same value in both places.
  const bool sameVariables = hasVariable(field.string()) && field.string() == earlier->text();
  if (!sameVariables && isSuspect(*earlier)) return false;
  const std::string value = field.integer() ? std::to_string(*field.integer()) : quote(key.name);
  const std::uint32_t line = object().locate(*earlier).position.line;
  return report(RuleId::duplicateEntry, field, fmt::format("{} {} is already used on line {}", what, value, line),
                "change one of the two, or remove it", Aim::value, std::string_view());
}

bool Checker::uniqueText(EntryIndex& seen, const Field& field, const Format& format, std::string_view what,
                         Presence presence) {
  const bool fits = text(field, format, presence);
  return (fits || hasVariable(field.string())) && unique(seen, field, what) && fits;
}

void Checker::uniqueItems(const Field& list, std::string_view what) {
  if (list.items().size() < 2) return;
  EntryIndex seen;
  for (const Field item : list.items()) unique(seen, item, {item.string(), {}, item.integer(0)}, what);
}

}  // namespace preroll::validate::server
