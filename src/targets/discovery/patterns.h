#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace preroll::targets {

/// Patterns with the syntax of .gitignore, each anchored at a folder. The last one that matches decides.
class Patterns {
 public:
  /// `folder`, like the paths to match, is absolute.
  void add(std::string_view line, const std::string& folder);
  /// A pattern for just that absolute path, whatever characters it has.
  void addPath(std::string_view path);
  void addLines(std::string_view text, const std::string& folder);

  /// Looks at the path itself, not at the folders above it.
  bool matches(std::string_view path, bool isFolder) const;

  /// Looks at the folders above it too.
  bool covers(std::string_view path, bool isFolder) const;

  /// The same as Flux has it: a later `!` pattern brings a file back even from a folder that is left out.
  bool hides(std::string_view file) const;

  std::size_t size() const { return patterns_.size(); }
  /// Forgets all but the first `count`.
  void truncate(std::size_t count) { patterns_.resize(count); }

 private:
  struct Pattern {
    std::string folder;
    std::vector<std::string> segments;
    bool anchored = false;  ///< Otherwise its one segment matches a name at any depth.
    bool negated = false;
    bool foldersOnly = false;

    bool matches(std::string_view path, bool isFolder) const;
  };
  std::vector<Pattern> patterns_;
};

}  // namespace preroll::targets
