#include "targets/gitops/flux/envsubst.h"

#include <fnmatch.h>

#include <algorithm>

#include "support/format.h"
#include "support/limits.h"
#include "support/text.h"

namespace preroll::targets::gitops {
namespace {

using Value = std::optional<std::string>;

void checkSubstitutedSize(std::size_t bytes) {
  if (bytes > limits::substitutedBytes)
    throw Failure(
        fmt::format("its variables make an object larger than the limit of {} MiB", limits::substitutedBytes >> 20));
}

std::string withCase(std::string value, std::string_view operation) {
  const bool raises = operation.front() == '^';
  for (char& c :
       std::span(value).first(operation.size() == 1 ? std::min<std::size_t>(1, value.size()) : value.size())) {
    if (raises ? isLower(c) : isUpper(c)) c = static_cast<char>(c ^ ' ');
  }
  return value;
}

/// `#` and `##` take the shortest or the longest match from the start, and `%` and `%%` from the end.
std::string withoutMatch(const std::string& value, std::string_view operation, const std::string& glob) {
  constexpr std::size_t longestTrimmed = 16 << 10;
  if (value.size() > longestTrimmed) throw Failure("it trims a value that is longer than the limit of 16 KiB");
  const bool fromStart = operation.front() == '#';
  for (std::size_t tried = 0; tried < value.size(); ++tried) {
    const std::size_t size = operation.size() == 1 ? tried + 1 : value.size() - tried;
    const std::string part = value.substr(fromStart ? 0 : value.size() - size, size);
    if (fnmatch(glob.c_str(), part.c_str(), 0) == 0) return value.substr(fromStart ? size : 0, value.size() - size);
  }
  return value;
}

std::string withReplacement(std::string value, std::string_view operation, const std::string& part,
                            const std::string& with) {
  if (operation == "//" && !part.empty()) {
    checkSubstitutedSize(value.size() / part.size() * with.size());
    replaceAll(value, part, with);
    return value;
  }
  const std::size_t at = operation == "/%" ? value.rfind(part) : value.find(part);
  const bool fits = operation == "/#" ? at == 0 : operation != "/%" || value.ends_with(part);
  return at != std::string::npos && fits ? value.replace(at, part.size(), with) : value;
}

std::string sliceOf(const std::string& value, const std::string& offset, const Value& length) {
  const auto start = parseInteger(offset);
  const auto count = length ? parseInteger(*length) : std::ssize(value);
  if (!start || !count) return value;
  const std::int64_t first =
      std::clamp<std::int64_t>(*start < 0 ? std::ssize(value) + *start : *start, 0, std::ssize(value));
  return value.substr(static_cast<std::size_t>(first), static_cast<std::size_t>(*count));
}

class Expander {
 public:
  Expander(std::string_view text, const VariableLookup& lookup) : rest_(text), lookup_(lookup) {}

  std::string run() {
    std::string result;
    for (std::size_t at = rest_.find('$'); at != std::string_view::npos; at = rest_.find('$')) {
      result += take(at);
      outermost_ = rest_;
      if (rest_.starts_with("${")) {
        const Value value = expression(0);
        result += value ? std::string_view(*value) : outermost_.substr(0, outermost_.size() - rest_.size());
      } else {
        result += take(rest_.starts_with("$$") ? 2 : 1).front();
      }
      checkSubstitutedSize(result.size());
    }
    return result.append(rest_);
  }

 private:
  [[noreturn]] void refuse() const {
    const std::size_t end = outermost_.find_first_of("} \n\"'\\");
    throw BadSubstitution(
        outermost_.substr(0, end != std::string_view::npos && outermost_[end] == '}' ? end + 1 : end));
  }

  std::string_view take(std::size_t bytes) {
    const std::string_view taken = rest_.substr(0, bytes);
    rest_.remove_prefix(taken.size());
    return taken;
  }

  /// The first of these that comes next; empty if none does.
  std::string_view takeOneOf(std::initializer_list<std::string_view> marks) {
    const auto* mark = std::ranges::find_if(marks, [&](std::string_view one) { return rest_.starts_with(one); });
    return mark != marks.end() ? take(mark->size()) : std::string_view();
  }

  void close() {
    if (takeOneOf({"}"}).empty()) refuse();
  }

  /// An expression, or text up to the next one or to one of `ends`.
  Value operand(std::string_view ends, int depth, bool hasEscapes = false) {
    if (rest_.starts_with("${")) return expression(depth + 1);
    std::string text;
    while (!rest_.empty() && !rest_.starts_with("${") && ends.find(rest_.front()) == std::string_view::npos) {
      const std::string_view escape = hasEscapes ? takeOneOf({"\\/", "\\\\", "$$"}) : "";
      text += (escape.empty() ? take(1) : escape).back();
    }
    if (text.empty()) refuse();
    return text;
  }

  Value expression(int depth) {
    if (depth > static_cast<int>(limits::nestingDepth)) refuse();
    take(2);
    const bool asksLength = !takeOneOf({"#"}).empty();
    const auto* end = std::ranges::find_if(rest_, [](char c) { return !isAlphanumeric(c) && !isWide(c) && c != '_'; });
    const std::string_view name = take(static_cast<std::size_t>(end - rest_.begin()));
    if (name.empty()) refuse();

    if (!asksLength && !takeOneOf({":=", ":-", ":?", ":+", "="}).empty())
      return withDefault(lookup_(name, true), depth);
    Value value = lookup_(name, false);
    if (asksLength) {
      if (value) value = std::to_string(value->size());
    } else if (const std::string_view change = takeOneOf({",,", "^^", ",", "^"}); !change.empty()) {
      if (value) value = withCase(*value, change);
    } else if (const std::string_view trim = takeOneOf({"##", "%%", "#", "%"}); !trim.empty()) {
      const Value glob = operand("}", depth);
      value = value && glob ? Value(withoutMatch(*value, trim, *glob)) : std::nullopt;
    } else if (const std::string_view swap = takeOneOf({"//", "/#", "/%", "/"}); !swap.empty()) {
      value = replaced(value, swap, depth);
    } else if (!takeOneOf({":"}).empty()) {
      const Value offset = operand(":}", depth);
      const bool hasLength = !takeOneOf({":"}).empty();
      const Value length = hasLength ? operand("}", depth) : std::nullopt;
      if (length && parseInteger(*length).value_or(0) < 0) refuse();
      value = value && offset && (length || !hasLength) ? Value(sliceOf(*value, *offset, length)) : std::nullopt;
    }
    close();
    return value;
  }

  /// Flux gives all five of these operators one meaning.
  Value withDefault(const Value& value, int depth) {
    Value fallback = "";
    while (takeOneOf({"}"}).empty()) {
      const Value part = operand("}", depth);
      fallback = fallback && part ? Value(std::move(*fallback) + *part) : std::nullopt;
      checkSubstitutedSize(fallback ? fallback->size() : 0);
    }
    return value && value->empty() ? fallback : value;
  }

  Value replaced(const Value& value, std::string_view operation, int depth) {
    const Value part = operand("/", depth, true);
    if (take(rest_.find_first_not_of('/')).empty()) refuse();
    const bool isRemoval = rest_.starts_with('}');
    const Value with = isRemoval ? "" : operand("}", depth, true);
    if (!value || !part || !with) return std::nullopt;
    // Flux takes nothing from either end unless there is something to put in its place.
    return isRemoval && (operation == "/#" || operation == "/%") ? value
                                                                 : withReplacement(*value, operation, *part, *with);
  }

  std::string_view rest_;
  std::string_view outermost_;
  const VariableLookup& lookup_;
};

}  // namespace

std::string envsubst(std::string_view text, const VariableLookup& lookup) { return Expander(text, lookup).run(); }

}  // namespace preroll::targets::gitops
