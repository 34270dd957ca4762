#include "diagnostics/field_path.h"

#include <algorithm>

#include "support/text.h"

namespace preroll {

namespace {

/// Whether the path ends in a map whose keys are the user's, not field names.
bool holdsUsersKeys(std::string_view path) {
  constexpr std::string_view maps[] = {
      "labels",          "annotations",    "matchLabels", "nodeSelector", "data",       "stringData",
      "binaryData",      "limits",         "requests",    "hard",         "capacity",   "overhead",
      "default",         "defaultRequest", "max",         "min",          "parameters", "maxLimitRequestRatio",
      "volumeAttributes"};
  return isAmong(path.substr(path.rfind('.') + 1), maps);
}

bool isIdentifier(std::string_view key) {
  return !key.empty() &&
         std::ranges::all_of(key, [](char c) { return isAlphanumeric(c) || c == '_' || c == '-' || c == '$'; });
}

}  // namespace

FieldPath FieldPath::member(std::string_view key) const {
  if (!empty() && (holdsUsersKeys(text_) || !isIdentifier(key))) return itemNamed(key);
  FieldPath path = *this;
  path.text_.append(empty() ? "" : ".").append(key);
  return path;
}

FieldPath FieldPath::itemNamed(std::string_view name) const {
  FieldPath path = *this;
  path.text_.append("[").append(name).append("]");
  return path;
}

bool FieldPath::isWithin(const FieldPath& ancestor) const {
  const std::size_t end = ancestor.text_.size();
  return text_.starts_with(ancestor.text_) && (text_.size() == end || text_[end] == '.' || text_[end] == '[');
}

FieldPath FieldPath::below(const FieldPath& ancestor) const {
  FieldPath rest;
  rest.text_ = text_.substr(ancestor.text_.size());
  if (rest.text_.starts_with('.')) rest.text_.erase(0, 1);
  return rest;
}

}  // namespace preroll
