#include "api/selector.h"

#include <algorithm>

namespace preroll::api {

bool hasLabels(const Field& wanted, const Field& labels) {
  return std::ranges::all_of(wanted.members(), [&](const Node& label) {
    const Field actual = labels[label.key()];
    return label.isNull() || (actual && actual.string() == Field(label).string());
  });
}

bool satisfies(const Field& expression, const Field& labels, NullLabels nulls) {
  const std::string_view operation = expression["operator"].string();
  const std::span<const Node> values = expression["values"].items();
  const Field label = labels[expression["key"].string()];
  const bool exists = label || (nulls == NullLabels::empty && label.node() != nullptr);
  if (operation == "Exists") return values.empty() && exists;
  if (operation == "DoesNotExist") return values.empty() && !exists;

  const bool among =
      exists && std::ranges::any_of(values, [&](const Field& value) { return value.string() == label.string(); });
  if (operation == "In") return among;
  return operation == "NotIn" && !values.empty() && !among;
}

bool selects(const Field& selector, const Field& labels) {
  return selector.type() == Type::map && hasLabels(selector["matchLabels"], labels) &&
         std::ranges::all_of(selector["matchExpressions"].items(),
                             [&](const Field& expression) { return satisfies(expression, labels); });
}

}  // namespace preroll::api
