#include "manifest/reader/syntax_advice.h"

#include <algorithm>

#include "support/format.h"
#include "support/text.h"

namespace preroll {
namespace {

struct Advice {
  std::string_view problem;
  bool atContext;  ///< The mistake is where the construct began, not where the parser gave up.
  std::string_view message;
  std::string_view help;
};

constexpr Advice advice[] = {
    {"mapping values are not allowed", false, "a key cannot start here",
     "if this colon is part of a value, quote the value; otherwise line the key up with its neighbours"},
    {"block sequence entries are not allowed", false, "a list cannot start here",
     "quote the dash, or start the list on its own line"},
    {"could not find expected ':'", true, "this line is neither a key nor part of a value",
     "add a colon and a space after the key; a key may have up to 1024 characters"},
    {"did not find expected key", false, "a key was due here",
     "line this up with the keys above, and quote the whole of a value that has quotes"},
    {"did not find expected '-'", false, "a list item was due here", "line this up with the items or keys above"},
    {"unexpected end of stream", true, "this quote is never closed", "add the closing quote"},
    {"expected ',' or ']'", true, "this list is not closed, or a comma is missing in it",
     "add the ] or the comma, and quote items that have ? or : in them"},
    {"expected ',' or '}'", true, "this map is not closed, or a comma is missing in it", "add the } or the comma"},
    {"did not find expected node content", false, "a value was due here", "remove the extra comma, or quote the value"},
    {"cannot start any token", false, "an unquoted value cannot start with this character", "quote the value"},
    {"alphabetic or numeric character", true, "* and & start an alias or an anchor, named by letters, digits, - and _",
     "if this is text, quote it"},
    {"unknown escape character", false, "YAML has no such escape", "double the backslash, or use single quotes"},
    {"invalid Unicode character escape", false, "YAML has no surrogate escapes",
     "write the character itself, or as \\U0001F600"},
    {"control characters", false, "YAML does not allow this control character",
     "remove it; if the file is UTF-16, save it as UTF-8 or with a byte order mark"},
    {"expected <document start>", false, "kubectl does not take directives such as %YAML", "remove the directive"},
    {"incompatible YAML document", false, "kubectl does not take directives such as %YAML", "remove the directive"},
};

std::string_view lineOf(const Passage& passage, std::uint32_t line) {
  std::string_view rest = passage.text;
  for (std::uint32_t at = passage.firstLine; at < line && !rest.empty(); ++at) {
    rest.remove_prefix(std::min(rest.find('\n'), rest.size() - 1) + 1);
  }
  return rest.substr(0, rest.find('\n'));
}

}  // namespace

Remark adviseOnSyntax(const Passage& passage, const ParserComplaint& complaint) {
  Position position = complaint.position;
  // At the end of the text, the parser stands on a line that is not there.
  const auto lines = static_cast<std::uint32_t>(std::ranges::count(passage.text, '\n'));
  if (position.line >= passage.firstLine + lines) position = {passage.firstLine + std::max(lines, 1U) - 1, 1};
  const std::string_view line = lineOf(passage, position.line);
  const auto error = [](Position at, std::string_view message, std::string_view help) {
    return Remark{RuleId::syntaxError, at, std::string(message), std::string(help)};
  };
  if (line.substr(std::min<std::size_t>(position.column - 1, line.size())).starts_with('\t') ||
      complaint.problem.find("a tab character") != std::string_view::npos) {
    return error(position, "YAML does not allow a tab here", "indent with spaces, and leave blank lines empty");
  }
  if (line.starts_with("<<<<<<< ") || passage.text.find("\n>>>>>>> ") != std::string_view::npos) {
    return error(position, "the file holds the markers of a merge conflict", "finish the merge");
  }
  if (line.starts_with("```")) {
    return error(position, "this is a Markdown fence, which is not YAML", "remove the lines with ```");
  }
  // It joins its line to the next, which is where the parser notices.
  for (const std::uint32_t at : {position.line, std::max(position.line - 1, passage.firstLine)}) {
    const std::string_view suspect = lineOf(passage, at);
    const std::size_t space = suspect.find("\u00A0");
    if (space == std::string_view::npos || (space > 0 && suspect.find_first_of(": -", space - 1) != space - 1))
      continue;
    return error(advance({at, 1}, suspect.substr(0, space)), "this is a no-break space, which YAML takes for text",
                 "replace it with an ordinary space");
  }
  if (line.find("{{") != std::string_view::npos) {
    return error(position, "this looks like a template, which is not YAML until it is rendered",
                 "check the chart's folder or the rendered output; if the braces are text, quote the value");
  }
  for (const Advice& entry : advice) {
    if (complaint.problem.find(entry.problem) == std::string_view::npos) continue;
    return error(entry.atContext ? complaint.contextPosition : position, entry.message, entry.help);
  }
  return error(position, trimmed(fmt::format("{} {}", complaint.problem, complaint.context)), "correct the YAML here");
}

}  // namespace preroll
