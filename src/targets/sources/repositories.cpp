#include "targets/sources/repositories.h"

#include <re2/re2.h>

#include <algorithm>
#include <set>

#include "support/format.h"
#include "support/text.h"
#include "targets/discovery/kustomizations.h"
#include "targets/old_side/export_commit.h"
#include "targets/options.h"
#include "targets/render/helm/chart_store.h"

namespace preroll::targets {
namespace {

constexpr std::string_view localBranches = "refs/heads/";
constexpr std::string_view originBranches = "refs/remotes/origin/";
constexpr std::string_view tagNames = "refs/tags/";

std::string_view withoutPrefix(std::string_view text, std::string_view prefix) {
  return text.substr(text.starts_with(prefix) ? prefix.size() : 0);
}

/// Commits by the full names of their references, from lines of an id and a name. A tag's own id gives way.
std::map<std::string, std::string> referencesListed(std::string_view listing) {
  std::map<std::string, std::string> references;
  for (const std::string_view line : split(listing, '\n')) {
    const std::size_t gap = line.find_first_of(" \t");
    if (gap == std::string_view::npos) continue;
    const std::string_view name = line.substr(gap + 1);
    references[std::string(name.substr(0, name.find('^')))] = line.substr(0, gap);
  }
  return references;
}

std::string newestTag(const std::map<std::string, std::string>& references, const std::string& range,
                      const LoadOptions& options) {
  std::set<std::string> tags;
  for (const auto& [name, commit] : references) {
    if (name.starts_with(tagNames)) tags.insert(name.substr(tagNames.size()));
  }
  return newestVersion(tags, range, options);
}

bool isCommitId(const std::string& name) { return RE2::FullMatch(name, "[0-9a-f]{7,64}"); }

bool isDefaultRef(const GitRef& ref) { return ref.name.empty() || ref.name == "HEAD"; }

/// The same as normalUrl, in the case as written.
std::string bareUrl(std::string_view url) {
  std::string text(trimmed(url.substr(0, url.find('?'))));
  static const RE2 start(R"(^(?:git::)?(?:[\w+.-]+://)?(?:[^/]*@)?([^/:]*)(?::\d+(?:/|$)|:|/|$))");
  static const RE2 slashes(R"((?:\.git)?(?:/+|$))");
  RE2::Replace(&text, start, "\\1/");
  RE2::GlobalReplace(&text, slashes, "/");
  while (text.ends_with('/')) text.pop_back();
  return text;
}

}  // namespace

std::string normalUrl(std::string_view url) {
  std::string text = lowercase(bareUrl(url));
  // These hosts serve one repository under another name for ssh.
  static const RE2 alias(R"(^(?:www|ssh|altssh)\.(github\.com|gitlab\.com|bitbucket\.org)/)");
  static const RE2 azure(R"(^ssh\.(dev\.azure\.com)/v3/([^/]+/[^/]+)/)");
  RE2::Replace(&text, alias, "\\1/");
  RE2::Replace(&text, azure, "\\1/\\2/_git/");
  return text;
}

std::string Repositories::newFolder() {
  const std::scoped_lock lock(mutex_);
  return folders_.emplace_back().path();
}

const Repositories::Clone* Repositories::cloneAt(const std::string& top) {
  const std::string folder = repositoryAround(realPath(top));
  const auto [known, isNew] = clones_.try_emplace(folder);
  if (isNew && !folder.empty() && isInstalled("git")) {
    Clone& clone = known->second.emplace(Clone{.git = {folder, {"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE"}}});
    const auto ask = [&](const std::vector<std::string>& words) { return clone.git.attempt(words).out; };
    // The first has each URL as written, and the second as `insteadOf` rewrites it.
    const std::string remotes = ask({"config", "--get-regexp", R"(^remote\..*url$)"}) + ask({"remote", "--verbose"});
    for (const std::string_view line : split(remotes, '\n')) {
      const std::string_view rest = line.substr(line.find_first_of(" \t") + 1);
      if (!rest.empty()) clone.remotes.push_back(normalUrl(rest.substr(0, rest.find(" ("))));
    }
    clone.references = referencesListed(ask({"show-ref", "--dereference"}));
    clone.branch = withoutPrefix(trimmed(ask({"symbolic-ref", "--quiet", "HEAD"})), localBranches);
    clone.defaultBranch =
        withoutPrefix(trimmed(ask({"symbolic-ref", "--quiet", "refs/remotes/origin/HEAD"})), originBranches);
  }
  return known->second ? &*known->second : nullptr;
}

std::vector<std::string> Repositories::remotesOf(const std::string& top) {
  const std::scoped_lock lock(mutex_);
  const Clone* clone = cloneAt(top);
  // A plain copy of the repository may be the old side.
  if (clone == nullptr) clone = cloneAt(".");
  return clone != nullptr ? clone->remotes : std::vector<std::string>();
}

bool Repositories::isRemoteOf(const std::string& top, std::string_view url) {
  return std::ranges::count(remotesOf(top), normalUrl(url)) > 0;
}

std::string Repositories::commitOf(const Clone& clone, const GitRef& ref, const LoadOptions& options) {
  const std::string name = ref.isRange ? newestTag(clone.references, ref.name, options)
                                       : std::string(withoutPrefix(ref.name, localBranches));
  for (const std::string_view prefix : {std::string_view(), tagNames, originBranches, localBranches}) {
    if (const auto found = clone.references.find(std::string(prefix) + name); found != clone.references.end())
      return found->second;
  }
  return isCommitId(name) ? clone.git.commitNamed(name) : "";
}

/// Whether the working tree is what that branch will hold once the change is merged.
bool Repositories::isMergedInto(const Clone& clone, const std::string& branch, const LoadOptions& options) {
  const auto isBranch = [&](const std::string& name) {
    return clone.references.contains(std::string(localBranches) + name) ||
           clone.references.contains(std::string(originBranches) + name);
  };
  const auto isDefault = [&](const std::string& name) {
    return isAmong(name, {clone.defaultBranch, "main", "master"});
  };
  if (branch == clone.branch) return true;
  std::string_view base = withoutPrefix(withoutPrefix(options.base, "refs/remotes/"), localBranches);
  if (!isBranch(std::string(base))) base = base.substr(base.find('/') + 1);
  if (base != "HEAD" && isBranch(std::string(base)))
    return branch == base || (isDefault(branch) && isDefault(std::string(base)) && !isBranch(branch));
  if (isDefault(branch)) return true;
  if (!isBranch(branch) || (!clone.branch.empty() && isDefault(clone.branch))) return false;
  // Nothing says where this work goes, so any branch that it has grown from may be the one.
  return clone.git.attempt({"merge-base", "--is-ancestor", commitOf(clone, {branch}, options), "HEAD"}).succeeded;
}

Checkout Repositories::own(const Checkout& here, const GitRef& ref, const LoadOptions& options) {
  const std::scoped_lock lock(mutex_);
  const Clone* clone = isDefaultRef(ref) ? nullptr : cloneAt(here.top);
  if (clone == nullptr) return here;
  const auto [pin, isNew] = pins_.try_emplace(clone->git.folder + '\n' + ref.name);
  constexpr std::string_view absent = "absent";
  if (isNew && (ref.isRange || !isMergedInto(*clone, std::string(withoutPrefix(ref.name, localBranches)), options))) {
    pin->second = commitOf(*clone, ref, options);
    if (pin->second.empty()) pin->second = absent;
  }
  if (pin->second == absent)
    throw Unavailable(fmt::format("the revision {} of this repository is not here", quote(ref.name)),
                      "fetch it, with `git fetch --tags origin`");
  return pin->second.empty() ? here : pinned(*clone, pin->second, here.top);
}

Checkout Repositories::pinned(const Clone& clone, const std::string& commit, const std::string& top) {
  const std::string key = top + '\n' + commit;
  if (const auto known = copies_.find(key); known != copies_.end()) return known->second;
  const std::vector<GitEntry> entries = clone.git.entriesOf(commit);
  const Checkout copy{.tree = treeOfCommit(clone.git, commit, entries, newFolder()), .top = top, .isPinned = true};
  std::vector<Gap> gaps;
  exportCommit(clone.git, commit, entries, copy.tree, {}, gaps);
  return copies_[key] = copy;
}

std::optional<Checkout> Repositories::given(std::string_view url, const GitRef& ref, const Checkout& here,
                                            const LoadOptions& options) {
  const auto source = options.sources.find(normalUrl(url));
  if (source == options.sources.end()) return std::nullopt;
  const std::string& folder = source->second;
  if (realPath(folder) == realPath(here.top)) return own(here, ref, options);
  const std::scoped_lock lock(mutex_);
  if (!exists(folder + "/.git")) {
    // A folder that this repository keeps has a history of its own.
    const bool isKept = here.tree.isCopy() && exists(here.tree.onDisk(folder));
    return Checkout{.tree = isKept ? here.tree : Tree(), .top = folder, .isAsAsked = isDefaultRef(ref)};
  }
  const Clone* clone = cloneAt(folder);
  if (clone == nullptr || isDefaultRef(ref) || withoutPrefix(ref.name, localBranches) == clone->branch)
    return Checkout{.top = folder};
  const std::string commit = commitOf(*clone, ref, options);
  return commit.empty() ? Checkout{.top = folder, .isAsAsked = false} : pinned(*clone, commit, folder);
}

Checkout Repositories::fetched(std::string_view url, const GitRef& ref, const LoadOptions& options) {
  const std::scoped_lock lock(mutex_);
  const std::string key = fmt::format("{}\n{}", url, ref.name);
  if (const auto known = copies_.find(key); known != copies_.end()) return known->second;

  const std::string folder = newFolder();
  const Git git{folder,
                {"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_TERMINAL_PROMPT=0", "GIT_LFS_SKIP_SMUDGE=1",
                 "GIT_ALLOW_PROTOCOL=https:http:ssh:git"}};
  const auto run = [&](const std::vector<std::string>& words) {
    Completed result = git.attempt(words);
    if (result.succeeded) return std::move(result.out);
    std::string complaint = complaintIn(result.err);
    RE2::GlobalReplace(&complaint, R"(//[^/\s]*@)", "//");
    throw Failure(fmt::format("git could not fetch {}: {}", shownAddress(url), complaint));
  };
  run({"init", "--quiet"});
  std::string name = isDefaultRef(ref) ? "HEAD" : ref.name;
  if (ref.isRange)
    name = newestTag(referencesListed(run({"ls-remote", "--tags", "--", std::string(url)})), name, options);
  if (name.empty()) throw Failure(fmt::format("{} has no tag in the range {}", shownAddress(url), quote(ref.name)));
  run({"fetch", "--quiet", "--depth=1", "--", std::string(url), name});
  run({"checkout", "--quiet", "FETCH_HEAD"});

  // Findings name its files by the repository's address.
  Checkout copy{.top = folder, .isPinned = true};
  auto names = std::make_shared<std::map<std::string, std::string, std::less<>>>();
  for (const std::string& file : copy.filesIn(folder)) (*names)[file] = normalUrl(url) + '/' + copy.below(file);
  copy.tree.originals = std::move(names);
  return copies_[key] = copy;
}

Checkout Repositories::find(std::string_view url, const GitRef& ref, const Checkout& here, const LoadOptions& options) {
  if (isRemoteOf(here.top, url)) return own(here, ref, options);
  if (auto found = given(url, ref, here, options)) return *found;
  if (options.allowNetwork && !url.starts_with("oci:") && !url.starts_with("bucket:"))
    return fetched(url, ref, options);
  throw Unavailable(fmt::format("the source {} is not here", normalUrl(url)),
                    "say where it lies with --source URL=DIR; a git repository may also come with --allow-network");
}

std::optional<std::pair<Checkout, std::string>> Repositories::findBase(std::string_view address, const Checkout& here,
                                                                       const LoadOptions& options) {
  if (options.sources.empty()) return std::nullopt;
  const std::string bare = bareUrl(address);
  GitRef ref;
  RE2::PartialMatch(std::string(address), R"([?&](?:ref|version)=([^&]+))", &ref.name);
  for (std::string_view url = bare; url != "." && url != "/"; url = parentOf(url)) {
    if (const auto checkout = given(url, ref, here, options))
      return std::pair(*checkout, checkout->resolve(checkout->top, pathBelow(bare, url)));
  }
  return std::nullopt;
}

}  // namespace preroll::targets
