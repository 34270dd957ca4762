#include "rules/alternatives.h"

#include <algorithm>

namespace preroll::rules {
namespace {

/// The words of a file's name, without its folder, its extension and its numbers.
std::vector<std::string_view> wordsOf(std::string_view path) {
  std::string_view rest = path.substr(path.rfind('/') + 1);
  rest = rest.substr(0, rest.rfind('.'));
  std::vector<std::string_view> words;
  while (!rest.empty()) {
    const std::size_t end = std::min(rest.find_first_of("-_. 0123456789"), rest.size());
    if (end > 0) words.push_back(rest.substr(0, end));
    rest.remove_prefix(std::min(end + 1, rest.size()));
  }
  return words;
}

}  // namespace

bool areVariants(const Source& first, const Source& second) {
  if (&first == &second) return false;
  const std::vector<std::string_view> a = wordsOf(first.name());
  const std::vector<std::string_view> b = wordsOf(second.name());
  if (std::ranges::find(a, "all") != a.end() || std::ranges::find(b, "all") != b.end()) return true;
  const auto marksLeftover = [](std::string_view word) { return word == "copy" || word == "old" || word == "bak"; };
  return std::ranges::find_first_of(a, b) != a.end() && std::ranges::none_of(a, marksLeftover) &&
         std::ranges::none_of(b, marksLeftover);
}

const cluster::Entry* definitionFor(const cluster::Entry& user, const cluster::Entry* last) {
  constexpr int maxTried = 64;
  const cluster::Entry* one = last;
  for (int tried = 0; one != nullptr && tried < maxTried; ++tried, one = one->earlier) {
    if (one->place.folder == user.place.folder) return one;
  }
  return last;
}

bool areAppliedTogether(const cluster::Entry& first, const cluster::Entry& second, const cluster::View& view) {
  const Source& one = *first.manifest->source;
  const Source& other = *second.manifest->source;
  if (!view.isLoose() || &one == &other) return true;
  if (first.place.folder != second.place.folder || view.holdsAlternatives(first.place)) return false;
  return first.object->kind != second.object->kind || !areVariants(one, other);
}

}  // namespace preroll::rules
