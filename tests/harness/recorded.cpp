#include "harness/recorded.h"

namespace preroll::testing {
namespace {

/// "spec.ports[0].name" gives "spec.ports.name.".
std::string namesIn(std::string_view path) {
  std::string names;
  bool inBrackets = false;
  for (const char c : path) {
    if (c == '[' || c == ']') {
      inBrackets = c == '[';
    } else if (!inBrackets) {
      names += c;
    }
  }
  return names + '.';
}

}  // namespace

std::string ruleAndField(std::string_view rule, std::string_view field) {
  return std::string(rule).append(field.empty() ? "" : " ").append(field);
}

RulesAndFields expectedFindings(const Field& recording, std::string_view key) {
  RulesAndFields findings;
  for (const Field finding : recording[key].items()) findings.emplace(finding.string());
  return findings;
}

bool pointsWhereServerDoes(const RulesAndFields& findings, const Field& recording) {
  for (const Field field : recording["fields"].items()) {
    const std::string theirs = namesIn(field.string());
    for (const std::string& finding : findings) {
      const std::string ours = namesIn(std::string_view(finding).substr(finding.find(' ') + 1));
      if (ours.starts_with(theirs) || theirs.starts_with(ours)) return true;
    }
  }
  return recording["fields"].items().empty();
}

}  // namespace preroll::testing
