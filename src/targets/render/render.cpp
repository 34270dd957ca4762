#include "targets/render/render.h"

#include <re2/re2.h>

#include <algorithm>

#include "support/text.h"
#include "system/cleanup.h"

namespace preroll::targets {
namespace {

/// Both programs quote whole objects, patches and literals in their errors, in brackets. They quote single values
/// that fail a schema or that YAML takes for an alias.
std::string withoutQuotations(std::string complaint) {
  RE2::GlobalReplace(&complaint, R"(: '(?:[^'\\]|\\.)*' (does|is) not)", R"(: the value \1 not)");
  RE2::GlobalReplace(&complaint, "unknown anchor '.*'", "unknown anchor");
  const std::string words = lowercase(complaint);
  const auto mentions = [&](std::string_view word) { return words.find(word) != std::string::npos; };
  const bool risky = std::ranges::any_of(
      std::initializer_list<std::string_view>{"secret", "literal", "kv pairs", "data", "patch", "map[", "unmarshal"},
      mentions);
  const std::size_t end = std::min<std::size_t>(risky ? complaint.find_first_of("[{`") : std::string::npos, 600);
  return end < complaint.size() ? complaint.substr(0, end) + "…" : complaint;
}

}  // namespace

std::string runRenderer(Invocation command, const LoadOptions& options, const std::string& folder,
                        const std::string& shownFolder) {
  // The program's own temporary files go here, so that none is left if it is killed.
  const TemporaryFolder scratch;
  command.environment.push_back("TMPDIR=" + scratch.path());
  command.environment.emplace_back("GIT_TERMINAL_PROMPT=0");
  // In a hook these name the user's repository, and the git that fetches a remote base would write to it.
  command.environment.insert(command.environment.end(), {"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE"});
  if (!options.allowNetwork) command.environment.emplace_back("GIT_ALLOW_PROTOCOL=file");
  command.timeout = options.renderTimeout;
  Completed result = runProgram(command);
  if (result.succeeded) return std::move(result.out);

  std::string complaint = complaintIn(result.err);
  for (std::size_t at = 0; !folder.empty() && (at = complaint.find(folder, at)) != std::string::npos;
       at += shownFolder.size()) {
    complaint.replace(at, folder.size(), shownFolder);
  }
  throw Failure(command.words.front() + ": " + withoutQuotations(std::move(complaint)));
}

}  // namespace preroll::targets
