#pragma once

#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "diagnostics/diagnostic.h"

namespace preroll {

/// A file in rules/, compiled in.
struct Rule {
  RuleId id;
  std::string_view name;
  Severity severity;

  std::string_view yaml;
};

/// Ordered by id.
std::span<const Rule> allRules();

inline const Rule& ruleOf(RuleId id) { return allRules()[static_cast<std::size_t>(id)]; }

/// For a name that a user wrote. Null if there is no such rule.
const Rule* findRule(std::string_view name);

/// "there is no rule ...", with the nearest name.
std::string unknownRuleMessage(std::string_view name);

struct RuleExample {
  std::string command;                        ///< Unless given, `plan` if there is an old side, and otherwise `lint`.
  std::string file;                           ///< Where the manifest stands in a repository, if its name matters.
  std::map<std::string, std::string> beside;  ///< The other files of its chart, by path. It then needs helm.
  std::string manifest;
  std::string from;
  std::vector<std::string> args;
};

struct RuleDescription {
  std::string summary;  ///< One line.
  std::string why;
  std::string fix;
  RuleExample fires;
  RuleExample silent;
};

/// Parses the rule's file, which only `explain` and some report formats need.
RuleDescription describe(const Rule& rule);

}  // namespace preroll
