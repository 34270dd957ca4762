#pragma once

#include <list>
#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "system/cleanup.h"
#include "system/git.h"
#include "targets/sources/checkout.h"

namespace preroll::targets {

struct LoadOptions;

/// `host/path` in lower case, which all spellings of a repository's URL share. It has no user name or token.
std::string normalUrl(std::string_view url);

/// The revision that a source asks for.
struct GitRef {
  std::string name;      ///< A branch, a tag or a commit. Empty for the default branch.
  bool isRange = false;  ///< `name` is a range of versions, and stands for the newest tag in it.
};

/// Finds the files behind a repository's URL. The copies that it makes serve both sides of a run, and last as long as
/// it does. Safe to share between threads.
class Repositories {
 public:
  /// Whether the URL is one of the remotes of the repository at `top`, or of the one around the working folder.
  bool isRemoteOf(const std::string& top, std::string_view url);

  /// As normalUrl gives them.
  std::vector<std::string> remotesOf(const std::string& top);

  /// The repository that is being read, at that revision. Throws Unavailable if git lacks it.
  Checkout own(const Checkout& here, const GitRef& ref, const LoadOptions& options);

  /// Any repository: the one that is being read, one that --source gives, or else one from the network if that is
  /// allowed. Throws Unavailable, or Failure if a fetch fails.
  Checkout find(std::string_view url, const GitRef& ref, const Checkout& here, const LoadOptions& options);

  /// The file or folder that a kustomization means by an address, if --source gives it.
  std::optional<std::pair<Checkout, std::string>> findBase(std::string_view address, const Checkout& here,
                                                           const LoadOptions& options);

  /// An empty folder.
  std::string newFolder();

 private:
  /// What git knows of a repository on this disk.
  struct Clone {
    Git git;
    std::vector<std::string> remotes;               ///< As normalUrl gives them.
    std::map<std::string, std::string> references;  ///< Commits by full name.
    std::string branch;                             ///< The one that is checked out.
    std::string defaultBranch;
  };

  const Clone* cloneAt(const std::string& top);
  std::optional<Checkout> given(std::string_view url, const GitRef& ref, const Checkout& here,
                                const LoadOptions& options);
  Checkout pinned(const Clone& clone, const std::string& commit, const std::string& top);
  Checkout fetched(std::string_view url, const GitRef& ref, const LoadOptions& options);
  static std::string commitOf(const Clone& clone, const GitRef& ref, const LoadOptions& options);
  static bool isMergedInto(const Clone& clone, const std::string& branch, const LoadOptions& options);

  std::recursive_mutex mutex_;
  std::map<std::string, std::optional<Clone>> clones_;
  std::map<std::string, std::string> pins_;  ///< What `own` has found for a revision; empty for the side itself.
  std::map<std::string, Checkout> copies_;
  std::list<TemporaryFolder> folders_;
};

}  // namespace preroll::targets
