#pragma once

#include <compare>
#include <cstddef>
#include <string>
#include <string_view>

namespace preroll {

/// A path that is spelt out in the source, as `"spec.template"_path`. One that is malformed does not compile.
class PathLiteral {
 public:
  constexpr PathLiteral() = default;
  explicit consteval PathLiteral(std::string_view text) : text_(text) {
    const auto isDigit = [](char c) { return c >= '0' && c <= '9'; };
    const auto isLetter = [](char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); };
    char previous = '.';
    for (std::size_t at = 0; at <= text.size(); ++at) {
      const char c = at < text.size() ? text[at] : '.';
      const bool fits = previous == '.'   ? isLetter(c)
                        : previous == '[' ? isDigit(c)
                        : previous == ']' ? c == '.' || c == '['
                                          : isLetter(c) || isDigit(c) || c == '.' || c == '[' || c == ']';
      if (!fits) malformedFieldPath();
      previous = c;
    }
  }
  constexpr std::string_view text() const { return text_; }

 private:
  static void malformedFieldPath();  ///< Never defined: reaching it is what stops the compiler.

  std::string_view text_;
};

consteval PathLiteral operator""_path(const char* text, std::size_t size) { return PathLiteral({text, size}); }

/// The way from an object's root to a field, as the API server spells it: `spec.containers[0].resources.limits[cpu]`.
class FieldPath {
 public:
  FieldPath() = default;
  FieldPath(PathLiteral literal) : text_(literal.text()) {}

  /// The path to a member of the map that this leads to.
  FieldPath member(std::string_view key) const;
  /// The path to an item of the list that this leads to.
  FieldPath item(std::size_t index) const { return itemNamed(std::to_string(index)); }
  /// The same with the item's name in the brackets, which people read more easily. The server never spells one so.
  FieldPath itemNamed(std::string_view name) const;

  bool empty() const { return text_.empty(); }
  const std::string& text() const { return text_; }
  /// Whether this is `ancestor`, or leads to something inside it.
  bool isWithin(const FieldPath& ancestor) const;
  /// The rest of this path after `ancestor`, which it must be within.
  FieldPath below(const FieldPath& ancestor) const;

  auto operator<=>(const FieldPath&) const = default;
  bool operator==(const FieldPath&) const = default;

 private:
  std::string text_;
};

}  // namespace preroll
