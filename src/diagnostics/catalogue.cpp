#include "diagnostics/catalogue.h"

#include <yaml-cpp/yaml.h>

#include <algorithm>

#include "support/text.h"

namespace preroll {
namespace {

RuleExample example(const YAML::Node& node) {
  return {.command = node["command"].as<std::string>(node["from"] ? "plan" : "lint"),
          .file = node["file"].as<std::string>(""),
          .beside = node["beside"].as<std::map<std::string, std::string>>(std::map<std::string, std::string>()),
          .manifest = node["manifest"].as<std::string>(),
          .from = node["from"].as<std::string>(""),
          .args = node["args"].as<std::vector<std::string>>(std::vector<std::string>())};
}

std::string prose(const YAML::Node& node) { return std::string(trimmed(node.as<std::string>())); }

}  // namespace

std::span<const Rule> allRules() {
  static constexpr Rule rules[] = {
#include "diagnostics/rule_table.inc"
  };
  return rules;
}

const Rule* findRule(std::string_view name) {
  const auto rules = allRules();
  const auto found = std::ranges::lower_bound(rules, name, {}, &Rule::name);
  return found != rules.end() && found->name == name ? &*found : nullptr;
}

std::string unknownRuleMessage(std::string_view name) {
  std::vector<std::string_view> names;
  for (const Rule& rule : allRules()) names.push_back(rule.name);
  return "there is no rule " + quote(name) + didYouMean(name, names);
}

RuleDescription describe(const Rule& rule) {
  const YAML::Node file = YAML::Load(std::string(rule.yaml));
  return {.summary = prose(file["summary"]),
          .why = prose(file["why"]),
          .fix = prose(file["fix"]),
          .fires = example(file["fires"]),
          .silent = example(file["silent"])};
}

}  // namespace preroll
