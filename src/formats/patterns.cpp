#include "formats/patterns.h"

#include <re2/re2.h>

#include <map>
#include <memory>
#include <mutex>

#include "support/text.h"

namespace preroll::formats {

const RE2* compiledPattern(std::string_view text) {
  static std::mutex lock;
  static std::map<std::string, std::unique_ptr<RE2>, std::less<>> patterns;
  const std::scoped_lock held(lock);
  auto known = patterns.find(text);
  if (known == patterns.end())
    known = patterns.emplace(text, std::make_unique<RE2>(std::string(text), RE2::Quiet)).first;
  return known->second->ok() ? known->second.get() : nullptr;
}

bool isRefusedByGo(const RE2& pattern) {
  const std::string& part = pattern.error_arg();
  const bool isNamedGroup =
      part.starts_with("(?<") && !contains(pattern.pattern(), "(?<=") && !contains(pattern.pattern(), "(?<!");
  return !pattern.ok() && !isNamedGroup && pattern.error_code() != RE2::ErrorPatternTooLarge &&
         !part.starts_with("\\p");
}

bool fitsWhole(std::string_view text, std::string_view pattern) {
  return RE2::FullMatch(re2::StringPiece(text.data(), text.size()), *compiledPattern(pattern));
}

}  // namespace preroll::formats
