#include "cli/explain.h"

#include <algorithm>

#include "config/options.h"
#include "diagnostics/catalogue.h"
#include "support/failure.h"
#include "support/format.h"
#include "support/text.h"

namespace preroll::cli {
namespace {

std::string_view level(const Rule& rule) { return name(rule.severity); }

std::string wrapped(std::string_view paragraph) {
  constexpr std::size_t width = 100;
  std::string text;
  std::size_t lineStart = 0;
  for (const std::string_view word : split(paragraph, ' ')) {
    if (!text.empty()) {
      const bool fits = text.size() - lineStart + word.size() < width;
      text += fits ? ' ' : '\n';
      if (!fits) lineStart = text.size();
    }
    text += word;
  }
  return text;
}

std::string indented(std::string_view block) {
  std::string text;
  for (const std::string_view line : split(block.substr(0, block.find_last_not_of('\n') + 1), '\n')) {
    text += line.empty() ? "\n" : fmt::format("    {}\n", line);
  }
  return text;
}

std::string example(std::string_view heading, const RuleExample& input) {
  std::string flags;
  for (const std::string& arg : input.args) flags += (flags.empty() ? ", with " : " ") + arg;
  if (!input.file.empty()) flags += ", in " + input.file;
  std::string others;
  for (const auto& [path, text] : input.beside) others += fmt::format("\nbeside {}:\n\n{}", path, indented(text));
  if (input.from.empty() && input.command != "lint") flags += ", for " + input.command;
  if (input.from.empty()) return fmt::format("\n{}{}:\n\n{}", heading, flags, indented(input.manifest) + others);
  return fmt::format("\n{}{}, in a plan from:\n\n{}\nto:\n\n{}", heading, flags, indented(input.from),
                     indented(input.manifest) + others);
}

std::string markdown(std::string_view prose) {
  std::string text;
  for (const char c : prose) {
    if (c == '<' || c == '*' || c == '|' || c == '\\' || c == '$') text += '\\';
    text += c;
  }
  return text;
}

}  // namespace

std::string listRules() {
  std::size_t width = 0;
  for (const Rule& rule : allRules()) width = std::max(width, rule.name.size());
  std::string text;
  for (const Rule& rule : allRules()) {
    text += fmt::format("{:{}}  {:7}  {}\n", rule.name, width, level(rule), describe(rule).summary);
  }
  return text;
}

std::string explainRule(std::string_view id) {
  const Rule* rule = findRule(id);
  if (rule == nullptr) throw Failure(unknownRuleMessage(id) + "\npreroll explain lists them all");
  const RuleDescription about = describe(*rule);
  return fmt::format("{} ({})\n{}\n\n{}\n\n{}\n{}{}", rule->name, name(rule->severity), about.summary,
                     wrapped(about.why), wrapped("Fix: " + about.fix), example("It fires", about.fires),
                     example("It is silent", about.silent));
}

std::string ruleReference() {
  std::string table = "| Rule | Default | Finds |\n|---|---|---|\n";
  std::string sections;
  for (const Rule& rule : allRules()) {
    const RuleDescription about = describe(rule);
    table += fmt::format("| [{0}](#{0}) | {1} | {2} |\n", rule.name, level(rule), markdown(about.summary));
    sections += fmt::format("\n## {}\n\n{}\n\nFix: {}\n", rule.name, markdown(about.why), markdown(about.fix));
  }
  return "# Rules\n\nGenerated from `rules/` by `preroll explain --reference`. `preroll explain RULE` adds an example "
         "that "
         "fires and one\nthat does not. [Configuration](configuration.md) tells how to change a rule's level.\n\n" +
         table + sections;
}

}  // namespace preroll::cli
