#include "targets/discovery/patterns.h"

#include <fnmatch.h>

#include <algorithm>

#include "support/text.h"
#include "system/paths.h"

namespace preroll::targets {
namespace {

bool nameMatches(const std::string& glob, std::string_view name) {
  if (glob.find_first_of("*?[\\") == std::string::npos) return glob == name;
  return fnmatch(glob.c_str(), std::string(name).c_str(), 0) == 0;
}

/// `**` stands for any number of names. Only the latest one is ever retried, so the time is quadratic at worst.
bool pathMatches(const std::vector<std::string>& globs, const std::vector<std::string_view>& names) {
  std::size_t glob = 0;
  std::size_t name = 0;
  std::size_t retryGlob = 0;
  std::size_t retryName = 0;
  while (name < names.size()) {
    if (glob < globs.size() && globs[glob] == "**") {
      retryGlob = ++glob;
      retryName = name;
    } else if (glob < globs.size() && nameMatches(globs[glob], names[name])) {
      ++glob;
      ++name;
    } else if (retryGlob > 0) {
      glob = retryGlob;
      name = ++retryName;
    } else {
      return false;
    }
  }
  return glob == globs.size();
}

}  // namespace

void Patterns::add(std::string_view line, const std::string& folder) {
  if (line.ends_with('\r')) line.remove_suffix(1);
  while (line.ends_with(' ') && !line.ends_with("\\ ")) line.remove_suffix(1);
  if (line.empty() || line.starts_with('#')) return;

  Pattern pattern{.folder = folder, .negated = line.starts_with('!'), .foldersOnly = line.ends_with('/')};
  if (pattern.negated) line.remove_prefix(1);
  if (pattern.foldersOnly) line.remove_suffix(1);
  pattern.anchored = line.find('/') != std::string_view::npos;
  if (line.starts_with('/')) line.remove_prefix(1);
  for (const std::string_view segment : split(line, '/')) pattern.segments.emplace_back(segment);
  patterns_.push_back(std::move(pattern));
}

void Patterns::addPath(std::string_view path) { add(withBackslashes(path, "*?[\\ "), "/"); }

void Patterns::addLines(std::string_view text, const std::string& folder) {
  if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
  for (const std::string_view line : split(text, '\n')) add(line, folder);
}

bool Patterns::covers(std::string_view path, bool isFolder) const {
  return matches(path, isFolder) || (path != "/" && covers(parentOf(path), true));
}

bool Patterns::Pattern::matches(std::string_view path, bool isFolder) const {
  if ((foldersOnly && !isFolder) || path == folder || !isWithin(path, folder)) return false;
  if (!anchored) return nameMatches(segments.front(), baseNameOf(path));
  return pathMatches(segments, split(pathBelow(path, folder), '/'));
}

bool Patterns::matches(std::string_view path, bool isFolder) const {
  const auto last = std::find_if(patterns_.rbegin(), patterns_.rend(),
                                 [&](const Pattern& pattern) { return pattern.matches(path, isFolder); });
  return last != patterns_.rend() && !last->negated;
}

bool Patterns::hides(std::string_view file) const {
  const auto last = std::find_if(patterns_.rbegin(), patterns_.rend(), [&](const Pattern& pattern) {
    std::string_view path = file;
    while (path.size() > pattern.folder.size() && !pattern.matches(path, path != file)) path = parentOf(path);
    return path.size() > pattern.folder.size();
  });
  return last != patterns_.rend() && !last->negated;
}

}  // namespace preroll::targets
