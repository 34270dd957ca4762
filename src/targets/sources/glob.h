#pragma once

#include <memory>
#include <string>
#include <string_view>

namespace re2 {
class RE2;
}

namespace preroll::targets {

/// A pattern for whole paths, with `*`, `**`, `?`, `[a-z]` and `{a,b}`. One that is malformed matches nothing.
class Glob {
 public:
  /// Whether a single `*` or `?` may stand for a slash. Flux and Argo CD use both kinds.
  enum class Star { withinName, acrossFolders };

  Glob(std::string_view pattern, Star star);

  static bool hasWildcard(std::string_view text) { return text.find_first_of("*?[{") != std::string_view::npos; }

  bool matches(const std::string& path) const;
  /// The folder that all matches lie in.
  const std::string& folder() const { return folder_; }

 private:
  std::shared_ptr<const re2::RE2> expression_;
  std::string folder_;
};

}  // namespace preroll::targets
