#include "diagnostics/catalogue.h"

#include <yaml-cpp/yaml.h>

#include <algorithm>
#include <stdexcept>

#include "support/text.h"

namespace preroll {
namespace {

RuleExample example(const YAML::Node& node) {
  return {.command = node["command"].as<std::string>(node["from"] ? "plan" : "lint"),
          .file = node["file"].as<std::string>(""),
          .manifest = node["manifest"].as<std::string>(),
          .from = node["from"].as<std::string>(""),
          .args = node["args"].as<std::vector<std::string>>(std::vector<std::string>())};
}

std::string prose(const YAML::Node& node) { return std::string(trimmed(node.as<std::string>())); }

}  // namespace

const Rule* findRule(std::string_view id) {
  const auto rules = allRules();
  const auto found = std::ranges::lower_bound(rules, id, {}, &Rule::id);
  return found != rules.end() && found->id == id ? &*found : nullptr;
}

const Rule& ruleNamed(std::string_view id) {
  if (const Rule* rule = findRule(id)) return *rule;
  throw std::logic_error("rules/ has no file for " + std::string(id));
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
