#include "targets/render/source_map.h"

#include <algorithm>

#include "manifest/reader/passage.h"
#include "support/text.h"

namespace preroll::targets {
namespace {

const Node* counterpart(const Node& list, const Node& item, const Node& itemsList) {
  const auto items = list.children();
  const Node* name = item.find("name");
  const auto found = std::ranges::find_if(items, [&](const Node& other) {
    const Node* otherName = other.find("name");
    return name != nullptr && otherName != nullptr ? name->text() == otherName->text() : sameValue(item, other);
  });
  const auto index = static_cast<std::size_t>(&item - itemsList.children().data());
  // Where two items share a name, the place tells them apart.
  if (index < items.size() && sameValue(items[index], item)) return &items[index];
  if (found != items.end()) return &*found;
  return name == nullptr && index < items.size() ? &items[index] : nullptr;
}

}  // namespace

std::vector<const Node*> stepsTo(const Object& object, const Field& field) {
  std::vector<const Node*> steps = ancestry(*object.root, field.nearest() != nullptr ? *field.nearest() : *object.root);
  if (!steps.empty()) steps.erase(steps.begin());
  return steps;
}

Reach follow(const Node& from, const Node& parent, std::span<const Node* const> steps) {
  Reach reach{&from};
  for (const Node* above = &parent; reach.steps < steps.size(); above = steps[reach.steps++]) {
    const Node& step = *steps[reach.steps];
    if (reach.node->type() != above->type()) break;
    const Node* next = above->isMap() ? reach.node->find(step.key()) : counterpart(*reach.node, step, *above);
    if (next == nullptr) break;
    reach.node = next;
  }
  return reach;
}

std::string_view unquoted(std::string_view value) {
  return value.size() >= 2 && value.find_first_of("\"'") == 0 ? value.substr(1, value.size() - 2) : value;
}

Position positionIn(std::string_view line, std::size_t lineIndex, std::size_t offset) {
  return advance({static_cast<std::uint32_t>(lineIndex + 1), 1}, line.substr(0, offset));
}

Location withoutNeighbours(Location location, const Node& node) {
  const Excerpt& line = location.excerpt;
  const bool isAlone = isAmong(unquoted(line.marked), {node.key(), node.text()}) &&
                       (line.before + line.after).find_first_of("{},#") == std::string::npos;
  if (!isAlone) location.excerpt = {};
  return location;
}

}  // namespace preroll::targets
