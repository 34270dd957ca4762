#include "system/git.h"

#include "support/failure.h"
#include "support/format.h"
#include "support/text.h"

namespace preroll {

Completed Git::attempt(const std::vector<std::string>& arguments, const std::string& input) const {
  // Writing even a private index would otherwise run a hook, and could leave a shared index in the repository.
  Invocation command{.words = {"git", "-C", folder, "-c", "core.hooksPath=/dev/null", "-c", "core.splitIndex=false",
                               "-c", "core.fsmonitor=false", "-c", "core.sparseCheckout=false"},
                     .environment = environment,
                     .input = input};
  command.words.insert(command.words.end(), arguments.begin(), arguments.end());
  return runProgram(command);
}

std::string Git::require(const std::vector<std::string>& arguments, const std::string& input) const {
  Completed result = attempt(arguments, input);
  if (!result.succeeded) throw Failure(fmt::format("--base: git {}: {}", arguments.front(), complaintIn(result.err)));
  if (result.out.ends_with('\n')) result.out.pop_back();
  return std::move(result.out);
}

std::string Git::commitNamed(const std::string& revision) const {
  const Completed result = attempt({"rev-parse", "--verify", "--quiet", "--end-of-options", revision + "^{commit}"});
  return result.succeeded ? std::string(trimmed(result.out)) : "";
}

}  // namespace preroll
