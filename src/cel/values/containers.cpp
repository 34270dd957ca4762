#include "cel/values/containers.h"

#include "api/quantity.h"
#include "cel/values/operators.h"
#include "cel/values/tree.h"
#include "manifest/unknown_value.h"

namespace preroll::cel {
namespace {

/// How many entries a lookup passes over for the cost of one step.
constexpr std::size_t entriesPerStep = 64;

Field schemaOf(const Value& container) { return container.schema() != nullptr ? Field(*container.schema()) : Field(); }

std::string_view listTypeOf(const Value& list) { return schemaOf(list)["x-kubernetes-list-type"].string("atomic"); }

Value childOf(const Value& container, const Node& child, Evaluation& evaluation) {
  const Node* schema = container.schema();
  if (schema != nullptr) {
    const Node* properties = schema->find("properties");
    schema = properties != nullptr ? properties->find(child.key())
                                   : schema->find(container.is(Kind::list) ? "items" : "additionalProperties");
  }
  return valueOf(child, schema, evaluation, container.isWatched());
}

bool isSameKey(const Value& left, const Value& right, Evaluation& evaluation) {
  return left.is(Kind::string) ? right.is(Kind::string) && left.text() == right.text()
                               : equal(left, right, evaluation).isTrue();
}

Value equalLists(const Value& left, const Value& right, Evaluation& evaluation) {
  if (left.size() != right.size()) return Value::ofBool(false);
  const bool isOrdered = listTypeOf(left) == "atomic";
  Junction all(false);
  for (std::size_t index = 0; index < left.size(); ++index) {
    const Value item = valueAt(right, index, evaluation);
    Value same = equal(valueAt(left, index, evaluation), item, evaluation);
    if (!isOrdered && !same.isTrue()) same = listHolds(left, item, evaluation);
    if (all.add(same)) break;
  }
  return all.result();
}

/// Whether the other map has each entry of this one. `compares` is false to ask only about the keys.
Value entriesAreIn(const Value& map, const Value& other, bool compares, Evaluation& evaluation) {
  Junction all(false);
  for (std::size_t index = 0; index < map.size(); ++index) {
    const Value key = keyAt(map, index);
    const auto found = key.isFault() ? Found{key} : lookUp(other, key, evaluation);
    const Value own = valueAt(map, index, evaluation);
    if (!found && own.is(Kind::null) && hasProperties(map)) continue;
    if (all.add(found && compares ? equal(own, found->value, evaluation) : Value::ofBool(found.has_value()))) break;
  }
  return all.result();
}

Value equalMaps(const Value& left, const Value& right, Evaluation& evaluation) {
  Junction both(false);
  if (!both.add(entriesAreIn(left, right, true, evaluation))) both.add(entriesAreIn(right, left, false, evaluation));
  return both.result();
}

/// Whether two items of a set or a map list stand for the same entry.
Value isSameEntry(const Value& list, const Value& one, const Value& other, Evaluation& evaluation) {
  const auto keys = schemaOf(list)["x-kubernetes-list-map-keys"].items();
  if (keys.empty() || !one.is(Kind::map) || !other.is(Kind::map)) return equal(one, other, evaluation);
  Junction all(false);
  for (const Node& key : keys) {
    const auto valueIn = [&](const Value& item) {
      return lookUp(item, Value::ofString(key.text()), evaluation).value_or(Found()).value;
    };
    if (all.add(equal(valueIn(one), valueIn(other), evaluation))) break;
  }
  return all.result();
}

}  // namespace

Value valueAt(const Value& container, std::size_t index, Evaluation& evaluation) {
  if (const Node* node = container.node()) return childOf(container, node->children()[index], evaluation);
  return container.parts()[container.is(Kind::map) ? 2 * index + 1 : index];
}

Value keyAt(const Value& container, std::size_t index) {
  if (container.is(Kind::list)) return Value::ofInt(static_cast<std::int64_t>(index));
  if (container.node() == nullptr) return container.parts()[2 * index];
  const Node& member = container.node()->children()[index];
  return isUnknownField(member) ? Value::unknown(whatIsUnknown(member)) : Value::ofString(member.key());
}

std::vector<Value> itemsOf(const Value& list, Evaluation& evaluation) {
  evaluation.charge(list.size() / 2);
  std::vector<Value> items(list.size());
  for (std::size_t index = 0; index < items.size(); ++index) items[index] = valueAt(list, index, evaluation);
  return items;
}

bool hasProperties(const Value& map) { return map.schema() != nullptr && map.schema()->find("properties") != nullptr; }

std::optional<Found> lookUp(const Value& map, const Value& key, Evaluation& evaluation) {
  evaluation.charge(map.size() / entriesPerStep);
  if (const Node* node = map.node()) {
    const Node* member = key.is(Kind::string) ? node->find(key.text()) : nullptr;
    if (member != nullptr && !(member->isNull() && hasProperties(map)))
      return Found{childOf(map, *member, evaluation), !isUnknownField(*member)};
    if (map.isWatched()) evaluation.lastRead = node;
    return std::nullopt;
  }
  for (std::size_t index = 0; index < map.size(); ++index) {
    if (isSameKey(keyAt(map, index), key, evaluation)) return Found{valueAt(map, index, evaluation)};
  }
  return std::nullopt;
}

std::optional<Value> refusalOfKey(const Value& key, std::span<const Value> entries, Evaluation& evaluation) {
  if (key.isFault()) return key;
  if (key.is(Kind::null) || key.is(Kind::list) || key.is(Kind::map)) return Value::error("unsupported key type");
  if (lookUp(Value::ofMap(entries), key, evaluation)) return Value::error("insert failed: the key already exists");
  return std::nullopt;
}

Value equal(const Value& left, const Value& right, Evaluation& evaluation) {
  if (left.isFault() || right.isFault()) return left.isFault() ? left : right;
  evaluation.charge(1);
  if (left.isNumber() || left.is(Kind::duration)) return Value::ofBool(compare(left, right) == 0);
  if (left.kind() != right.kind()) return Value::ofBool(false);
  switch (left.kind()) {
    case Kind::null:
    case Kind::record:
      return Value::ofBool(true);
    case Kind::boolean:
    case Kind::timestamp:
      return Value::ofBool(compare(left, right) == 0);
    case Kind::list:
      return equalLists(left, right, evaluation);
    case Kind::map:
      return equalMaps(left, right, evaluation);
    case Kind::optional:
      if (left.content() == nullptr || right.content() == nullptr)
        return Value::ofBool(left.content() == right.content());
      return equal(*left.content(), *right.content(), evaluation);
    case Kind::quantity:
      return Value::ofBool(api::Quantity::parse(left.text()) == api::Quantity::parse(right.text()));
    default:
      evaluation.chargeText(std::min(left.text().size(), right.text().size()));
      return Value::ofBool(left.text() == right.text());
  }
}

Value listHolds(const Value& list, const Value& item, Evaluation& evaluation) {
  Junction any(true);
  for (std::size_t index = 0; index < list.size(); ++index) {
    if (any.add(equal(valueAt(list, index, evaluation), item, evaluation))) break;
  }
  return any.result();
}

Value concatenate(const Value& left, const Value& right, Evaluation& evaluation) {
  std::vector<Value> items = itemsOf(left, evaluation);
  const bool merges = listTypeOf(left) != "atomic";
  for (const Value& item : itemsOf(right, evaluation)) {
    std::size_t place = merges ? 0 : items.size();
    for (; place < items.size(); ++place) {
      const Value isSame = isSameEntry(left, items[place], item, evaluation);
      if (isSame.isFault()) return isSame;
      if (isSame.isTrue()) break;
    }
    (place < items.size() ? items[place] : items.emplace_back()) = item;
  }
  return evaluation.list(items, left.schema());
}

}  // namespace preroll::cel
