#include <algorithm>

#include "api/helm.h"
#include "rules/rule.h"

namespace preroll::rules {
namespace {

/// The words of a file's name, without its folder and extension.
std::vector<std::string_view> wordsOf(std::string_view path) {
  std::string_view rest = path.substr(path.rfind('/') + 1);
  rest = rest.substr(0, rest.rfind('.'));
  std::vector<std::string_view> words;
  while (!rest.empty()) {
    const std::size_t end = std::min(rest.find_first_of("-_. "), rest.size());
    if (end > 0) words.push_back(rest.substr(0, end));
    rest.remove_prefix(std::min(end + 1, rest.size()));
  }
  return words;
}

/// Whether two files are named as variants of which one is applied, such as web-cpu.yaml and web-gpu.yaml, or as
/// a part and a bundle of all parts.
bool areVariants(const Source& first, const Source& second) {
  if (&first == &second) return false;
  const std::vector<std::string_view> a = wordsOf(first.name());
  const std::vector<std::string_view> b = wordsOf(second.name());
  if (std::ranges::find(a, "all") != a.end() || std::ranges::find(b, "all") != b.end()) return true;
  const auto marksLeftover = [](std::string_view word) { return word == "copy" || word == "old" || word == "bak"; };
  return std::ranges::find_first_of(a, b) != a.end() && std::ranges::none_of(a, marksLeftover) &&
         std::ranges::none_of(b, marksLeftover);
}

}  // namespace

void duplicateObject(const Entry& entry, const Context& context, Warnings& warnings) {
  if (entry.earlier == nullptr) return;
  const Object& object = *entry.manifest;
  const Object& earlier = *entry.earlier->manifest;
  if (context.view.isLoose() && areVariants(*earlier.source, *object.source)) return;
  // Of many files with the same object, the first two make the point.
  if (earlier.source != object.source && entry.earlier->earlier != nullptr) return;
  // Helm creates a hook apart from the release, and deletes it by its own rules.
  const auto isHook = [](const Object& candidate) { return bool(candidate.annotation(api::helmHookKey)); };
  if (isHook(object) || isHook(earlier)) return;

  warnings.report(RuleId::duplicateObject, object["metadata"]["name"],
                  fmt::format("{} is already defined at {}: {}", nameOf(object),
                              lineOf(*entry.earlier, earlier["metadata"]["name"]),
                              sameValue(*object.root, *earlier.root)
                                  ? "the two are equal today, but an edit to the first would be undone by the second"
                                  : "each apply writes the first and then replaces it with this one"),
                  "remove one, rename one, or move alternatives into folders of their own");
}

}  // namespace preroll::rules
