#include <algorithm>

#include "sources/cleanup.h"
#include "sources/load.h"
#include "sources/paths.h"
#include "sources/process.h"
#include "sources/walk.h"
#include "support/failure.h"
#include "support/format.h"
#include "support/text.h"

namespace preroll::sources {
namespace {

/// Runs git in one repository.
struct Git {
  std::string folder;
  std::vector<std::string> environment;

  Completed attempt(const std::vector<std::string>& arguments, const std::string& input = "/dev/null") const {
    // Writing even a private index would otherwise run a hook, and could leave a shared index in the repository.
    Command command{.words = {"git", "-C", folder, "-c", "core.hooksPath=/dev/null", "-c", "core.splitIndex=false",
                              "-c", "core.fsmonitor=false", "-c", "core.sparseCheckout=false"},
                    .environment = environment,
                    .input = input};
    command.words.insert(command.words.end(), arguments.begin(), arguments.end());
    return run(command);
  }

  std::string require(const std::vector<std::string>& arguments, const std::string& input = "/dev/null") const {
    Completed result = attempt(arguments, input);
    if (!result.succeeded) throw Failure(fmt::format("--base: git {}: {}", arguments.front(), complaintIn(result.err)));
    if (result.out.ends_with('\n')) result.out.pop_back();
    return std::move(result.out);
  }

  /// Empty if there is no such commit.
  std::string commitNamed(const std::string& revision) const {
    const Completed result = attempt({"rev-parse", "--verify", "--quiet", "--end-of-options", revision + "^{commit}"});
    return result.succeeded ? std::string(trimmed(result.out)) : "";
  }

  bool isShallow() const { return require({"rev-parse", "--is-shallow-repository"}) == "true"; }
};

[[noreturn]] void refuseUnknown(const Git& git, const std::string& revision) {
  if (!git.commitNamed("origin/" + revision).empty()) {
    throw Failure(fmt::format("--base: there is no local {0}; use --base origin/{0}", revision));
  }
  const std::string unknown = "--base: git knows no revision " + quote(revision);
  if (!git.isShallow()) throw Failure(unknown + "; check its spelling, or fetch it");
  const bool isBranch = revision != "HEAD" && revision.find_first_of("~^@: ") == std::string::npos;
  const std::string branch = revision.starts_with("origin/") ? revision.substr(7) : revision;
  throw Failure(fmt::format(
      "{} in this shallow clone; fetch it with `git fetch --unshallow origin{}`", unknown,
      isBranch ? fmt::format(" {}:{}", branch, branch == revision ? branch : "refs/remotes/" + revision) : ""));
}

/// Empty before the first commit.
std::string mergeBase(const Git& git, const std::string& revision) {
  const std::string head = git.commitNamed("HEAD");
  const std::string commit = git.commitNamed(revision);
  if (head.empty()) return commit;
  if (commit.empty()) {
    const bool isParent = revision == "HEAD^" || revision == "HEAD~" || revision == "HEAD~1";
    if (isParent && !git.isShallow()) return "";
    refuseUnknown(git, revision);
  }
  const Completed base = git.attempt({"merge-base", head, commit});
  if (base.succeeded) return std::string(trimmed(base.out));
  throw Failure(fmt::format("--base: HEAD and {} have no commit in common{}", revision,
                            git.isShallow() ? " in this shallow clone; fetch more with `git fetch --unshallow`" : ""));
}

struct TreeEntry {
  std::string_view mode;
  std::string_view object;
  std::string_view path;
};

std::vector<TreeEntry> parseTree(std::string_view listing) {
  std::vector<TreeEntry> entries;
  for (const std::string_view line : split(listing, '\0')) {
    const std::size_t tab = line.find('\t');
    const std::vector<std::string_view> words = split(line.substr(0, tab), ' ');
    if (words.size() == 3) entries.push_back({words[0], words[2], line.substr(tab + 1)});
  }
  return entries;
}

/// Writes a commit's files below `destination` through an index of its own, so that they pass the same filters as
/// the working tree's did and the repository stays untouched.
void exportCommit(Git git, const std::string& commit, const std::string& destination, bool everything) {
  constexpr std::string_view submoduleMode = "160000";
  constexpr std::string_view linkMode = "120000";
  const std::string listing = git.require({"ls-tree", "-r", "-z", "--full-tree", commit});
  const std::vector<TreeEntry> entries = parseTree(listing);
  // A renderer may read any file, and a link lead to any.
  everything = everything || std::ranges::any_of(entries, [&](const TreeEntry& entry) {
                 const std::string_view name = baseNameOf(entry.path);
                 return name == "Chart.yaml" || isKustomizationName(name) || entry.mode == linkMode;
               });
  std::string wanted;
  for (const TreeEntry& entry : entries) {
    const std::string_view name = baseNameOf(entry.path);
    if (everything || isDataFileName(name) || name == ".gitignore") wanted.append(entry.path).push_back('\0');
  }
  const TemporaryFolder scratch;
  writeFile(scratch.path() + "/wanted", wanted);
  git.environment.insert(git.environment.end(),
                         {"GIT_INDEX_FILE=" + scratch.path() + "/index", "GIT_LFS_SKIP_SMUDGE=1"});
  git.require({"read-tree", commit});
  git.require({"checkout-index", "--prefix=" + destination + '/', "-z", "--stdin"}, scratch.path() + "/wanted");

  for (const TreeEntry& entry : entries) {
    if (entry.mode != submoduleMode) continue;
    const Git submodule{joinPath(git.folder, entry.path), {"GIT_DIR", "GIT_WORK_TREE"}};
    if (exists(submodule.folder + "/.git")) {
      exportCommit(submodule, std::string(entry.object), joinPath(destination, entry.path), everything);
    }
  }
}

}  // namespace

Input loadRevision(const std::string& revision, const std::vector<std::string>& paths, const LoadOptions& options) {
  if (std::ranges::find(paths, "-") != paths.end()) {
    throw Failure("--base needs files or folders: standard input has no history; compare a pipe with --from");
  }
  const std::string first = realPath(paths.empty() ? options.root : paths.front());
  // In a hook, GIT_DIR would make git take whichever folder it starts in for the top.
  Git git{isFolder(first) ? first : std::string(parentOf(first))};
  if (!repositoryAround(git.folder).empty()) git.environment = {"GIT_DIR", "GIT_WORK_TREE"};
  git.folder = git.require({"rev-parse", "--show-toplevel"});

  bool namesOddFile = false;
  for (const std::string& path : paths) {
    if (!isWithin(realPath(path), git.folder)) {
      throw Failure(fmt::format("--base: {} is outside the repository at {}", path, git.folder));
    }
    namesOddFile = namesOddFile || (!isFolder(path) && !isDataFileName(path));
  }
  const std::string commit = mergeBase(git, revision);
  if (commit.empty()) return {};

  const TemporaryFolder copy;
  exportCommit(git, commit, copy.path(), namesOddFile || !options.targets.empty());
  return loadTree({git.folder, copy.path()}, paths, options);
}

}  // namespace preroll::sources
