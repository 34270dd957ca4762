#include "system/git.h"

#include "support/failure.h"
#include "support/format.h"
#include "support/text.h"
#include "system/cleanup.h"
#include "system/files.h"
#include "system/paths.h"

namespace preroll {
namespace {

std::vector<GitEntry> parseEntries(std::string_view listing, std::size_t modeColumn) {
  std::vector<GitEntry> entries;
  for (const std::string_view line : split(listing, '\0')) {
    const std::size_t tab = line.find('\t');
    const std::vector<std::string_view> words = split(line.substr(0, tab), ' ');
    if (words.size() < 3) continue;
    entries.push_back({.path = std::string(line.substr(tab + 1)),
                       .id = std::string(words[2]),
                       .isLink = words[modeColumn] == "120000",
                       .isSubmodule = words[modeColumn] == "160000",
                       .skipsWorktree = words[0] == "S" || words[0] == "s",
                       .isAssumedUnchanged = words[0] == "h"});
  }
  return entries;
}

}  // namespace

std::string repositoryAround(std::string_view path) {
  for (;; path = parentOf(path)) {
    if (exists(std::string(path) + "/.git")) return std::string(path);
    if (path == "/") return "";
  }
}

std::string pathInRepository(const std::string& path) {
  static const std::string here = repositoryAround(absolutePath("."));
  if (path.empty() || path == "<stdin>") return path;
  for (const bool followsLinks : {false, true}) {
    const std::string absolute = followsLinks ? realPath(path) : absolutePath(path);
    const std::string top = !here.empty() && isWithin(absolute, here) ? here : repositoryAround(absolute);
    if (!top.empty()) return std::string(pathBelow(absolute, top));
  }
  return path;
}

std::string excludeFileOf(const std::string& top) {
  // In a linked worktree or a submodule, `.git` is a file that names the folder. Worktrees share a common one.
  constexpr std::string_view label = "gitdir: ";
  const std::string pointer = textIfReadable(top + "/.git");
  const std::string own =
      joinPath(top, pointer.starts_with(label) ? trimmed(std::string_view(pointer).substr(label.size())) : ".git");
  return joinPath(joinPath(own, trimmed(textIfReadable(own + "/commondir"))), "info/exclude");
}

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

std::vector<std::string> Git::blobs(const std::vector<std::string>& ids) const {
  if (ids.empty()) return {};
  const TemporaryFolder scratch;
  std::string input;
  for (const std::string& id : ids) input += id + '\n';
  writeFile(scratch.path() + "/ids", input);
  const std::string output = require({"cat-file", "--batch=%(objectsize)"}, scratch.path() + "/ids") + '\n';
  std::vector<std::string> texts;
  for (std::string_view rest = output; texts.size() < ids.size();) {
    const std::size_t start = rest.find('\n') + 1;
    const auto size = parseInteger(rest.substr(0, start - 1));
    if (!size) throw Failure("--base: git lacks the object " + ids[texts.size()] + "; fetch it");
    texts.emplace_back(rest.substr(start, static_cast<std::size_t>(*size)));
    rest.remove_prefix(std::min(rest.size(), start + texts.back().size() + 1));
  }
  return texts;
}

std::set<std::string> Git::ignoredAmong(const std::vector<std::string>& paths) const {
  if (paths.empty()) return {};
  const TemporaryFolder scratch;
  std::string input;
  for (const std::string& path : paths) input.append(absolutePath(path)).push_back('\0');
  writeFile(scratch.path() + "/paths", input);
  // Its status is 1 where none is ignored.
  const Completed result = attempt({"check-ignore", "-z", "--stdin"}, scratch.path() + "/paths");
  const std::vector<std::string_view> printed = split(result.out, '\0');
  const std::set<std::string_view> found(printed.begin(), printed.end());
  std::set<std::string> ignored;
  for (const std::string& path : paths) {
    if (found.contains(absolutePath(path))) ignored.insert(path);
  }
  return ignored;
}

std::vector<GitEntry> Git::entriesOf(const std::string& commit) const {
  // "MODE TYPE ID", a tab and the path.
  return parseEntries(require({"ls-tree", "-r", "-z", "--full-tree", commit}), 0);
}

std::vector<GitEntry> Git::entriesOfIndex() const {
  // "TAG MODE ID STAGE", a tab and the path.
  return parseEntries(require({"ls-files", "-v", "--stage", "-z"}), 1);
}

WorkingChanges Git::changesSince(const std::string& commit) const {
  // Without this, `status` would write what it has learnt to the index.
  Git reader = *this;
  reader.environment.emplace_back("GIT_OPTIONAL_LOCKS=0");
  const std::string staged =
      require({"diff-index", "--cached", "--name-only", "-z", "--ignore-submodules=none", commit, "--"});
  const std::string status = reader.require({"status", "--porcelain", "-z", "--no-renames", "--untracked-files=all",
                                             "--ignored=matching", "--ignore-submodules=none"});
  WorkingChanges changes;
  for (const std::string_view path : split(staged, '\0')) {
    if (!path.empty()) changes.changed.emplace_back(path);
  }
  // Two letters, a space and the path.
  for (const std::string_view line : split(status, '\0')) {
    if (!line.empty())
      (line.starts_with("!!") ? changes.ignored : changes.changed).push_back(normalPath(line.substr(3)));
  }
  return changes;
}

std::string Git::commitNamed(const std::string& revision) const {
  const Completed result = attempt({"rev-parse", "--verify", "--quiet", "--end-of-options", revision + "^{commit}"});
  return result.succeeded ? std::string(trimmed(result.out)) : "";
}

}  // namespace preroll
