#include "targets/render/render.h"

#include "support/text.h"
#include "system/cleanup.h"
#include "targets/render/complaint.h"

namespace preroll::targets {

std::string runRenderer(Invocation command, const LoadOptions& options, const std::string& folder,
                        const std::string& shownFolder, const std::vector<std::string>& inputs) {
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
  if (!folder.empty()) replaceAll(complaint, folder, shownFolder);
  throw Failure(command.words.front() + ": " + withoutSecrets(std::move(complaint), inputs));
}

}  // namespace preroll::targets
