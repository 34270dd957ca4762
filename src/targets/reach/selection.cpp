#include "targets/reach/selection.h"

#include <re2/re2.h>

#include <algorithm>

#include "manifest/reader/encoding.h"
#include "system/paths.h"

namespace preroll::targets {

Selection::Selection(const std::optional<std::vector<std::string>>& urls) {
  // A template may put a URL together, but hardly its last part. A link to a page of the repository goes on after it.
  std::string pattern = R"((?i)repoURL["']?: *["']?[^\s"']*\$\{)";
  for (const std::string& url : urls.value_or(std::vector<std::string>()))
    pattern += '|' + RE2::QuoteMeta(std::string(baseNameOf(url))) + R"((\.git)?/*([^\w/.-]|$))";
  RE2::Options anyBytes;
  anyBytes.set_encoding(RE2::Options::EncodingLatin1);
  repositories_ = std::make_shared<RE2>(urls ? pattern : "", anyBytes);
}

const Reading* Selection::read(std::string_view text) {
  const std::size_t digest = std::hash<std::string_view>()(text);
  const std::scoped_lock lock(mutex_);
  const auto known = readings_.find(digest);
  return &(known != readings_.end()
               ? known
               : readings_.try_emplace(digest, decodeText(std::string(text)).utf8, *repositories_).first)
              ->second;
}

bool Selection::insistsOn(const std::string& target, std::span<const std::string> files) const {
  return wanted.contains(target) ||
         std::ranges::any_of(files, [&](const std::string& file) { return changedFiles.contains(absolutePath(file)); });
}

void Selection::require(const std::string& target, Outline outline) const {
  const bool isParent = wantsParents && (outline.hasUnseenPart || outline.mayLeadOn());
  if (!isParent && !wanted.contains(target)) throw LeftOut(std::move(outline));
}

}  // namespace preroll::targets
