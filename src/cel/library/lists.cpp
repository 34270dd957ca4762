// The three libraries on lists: Kubernetes' own, the one on sets, and the one that came with 1.34.

#include <algorithm>
#include <bit>
#include <numeric>

#include "cel/library/library.h"
#include "cel/values/containers.h"
#include "cel/values/operators.h"

namespace preroll::cel {
namespace {

/// Whether any two of the items can be compared, at the cost of that many comparisons each.
bool haveOrder(std::span<const Value> items, std::size_t comparisons, Evaluation& evaluation) {
  return std::ranges::all_of(items, [&](const Value& item) {
    evaluation.chargeText(comparisons * (item.kind() >= Kind::string ? item.text().size() / 8 + 1 : 1));
    return compare(items.front(), item) != std::partial_ordering::unordered;
  });
}

bool isLess(const Value& left, const Value& right) { return compare(left, right) < 0; }

/// Kubernetes' own functions ask less: they pass over two items of types that do not compare.
bool eachHasOrder(std::span<const Value> items, Evaluation& evaluation) {
  return std::ranges::all_of(items, [&](const Value& item) { return haveOrder({&item, 1}, 1, evaluation); });
}

Value isSorted(const Call& call) {
  const auto items = call[0].parts();
  return eachHasOrder(items, call.evaluation) ? Value::ofBool(std::ranges::is_sorted(items, isLess)) : noOverload();
}

template <bool greatest>
Value extreme(const Call& call) {
  const auto items = call[0].parts();
  if (items.empty()) return Value::error(greatest ? "max called on empty list" : "min called on empty list");
  if (!eachHasOrder(items, call.evaluation)) return noOverload();
  return greatest ? std::ranges::max(items, isLess) : std::ranges::min(items, isLess);
}

Value sum(const Call& call) {
  Value total = Value::emptySum();
  for (const Value& item : call[0].parts()) {
    if (!total.isFault())
      total = item.is(Kind::timestamp) ? noOverload() : calculate('+', total, item, call.evaluation);
  }
  return total;
}

template <bool backwards>
Value indexInList(const Call& call) {
  const auto items = call[0].parts();
  for (std::size_t count = 0; count < items.size(); ++count) {
    const std::size_t index = backwards ? items.size() - 1 - count : count;
    const Value same = equal(items[index], call[1], call.evaluation);
    if (!same.isFalse()) return same.isFault() ? same : Value::ofInt(static_cast<std::int64_t>(index));
  }
  return Value::ofInt(-1);
}

/// Whether `list` holds all of `others` or, if `deciding` is true, any of them.
Value holdsOthers(const Value& list, const Value& others, bool deciding, Evaluation& evaluation) {
  Junction junction(deciding);
  for (const Value& item : others.parts()) {
    if (junction.add(listHolds(list, item, evaluation))) break;
  }
  return junction.result();
}

Value areEquivalent(const Call& call) {
  Junction both(false);
  if (!both.add(holdsOthers(call[0], call[1], false, call.evaluation)))
    both.add(holdsOthers(call[1], call[0], false, call.evaluation));
  return both.result();
}

Value slice(const Call& call) {
  const std::int64_t start = call[1].integer();
  const std::int64_t end = call[2].integer();
  if (start < 0 || start > end || end > std::ssize(call[0].parts()))
    return Value::error("cannot slice: the indexes are out of range");
  return Value::ofList(call[0].parts().subspan(static_cast<std::size_t>(start), static_cast<std::size_t>(end - start)));
}

void flattenInto(const Value& list, std::int64_t depth, std::vector<Value>& flat, Evaluation& evaluation) {
  evaluation.charge(1);
  for (const Value& item : itemsOf(list, evaluation)) {
    if (item.is(Kind::list) && depth > 0) {
      flattenInto(item, depth - 1, flat, evaluation);
    } else {
      flat.push_back(item);
    }
  }
}

Value flatten(const Call& call) {
  const std::int64_t depth = call.size() > 1 ? call[1].integer() : 1;
  if (depth < 0) return Value::error("level must be non-negative");
  std::vector<Value> flat;
  flattenInto(call[0], depth, flat, call.evaluation);
  const auto fault = std::ranges::find_if(flat, &Value::isFault);
  return fault != flat.end() ? *fault : call.evaluation.list(flat);
}

Value distinct(const Call& call) {
  std::vector<Value> kept;
  for (const Value& item : call[0].parts()) {
    const Value isKnown = listHolds(Value::ofList(kept), item, call.evaluation);
    if (isKnown.isFault()) return isKnown;
    if (isKnown.isFalse()) kept.push_back(item);
  }
  return call.evaluation.list(kept);
}

Value range(const Call& call) {
  std::vector<Value> numbers;
  for (std::int64_t number = 0; number < call[0].integer(); ++number) {
    call.evaluation.charge(numbers.size() % 2);
    numbers.push_back(Value::ofInt(number));
  }
  return call.evaluation.list(numbers);
}

}  // namespace

Value sortedBy(std::span<const Value> items, std::span<const Value> keys, Evaluation& evaluation) {
  const auto isOdd = [&](const Value& key) { return key.kind() != keys.front().kind(); };
  if (std::ranges::any_of(keys, isOdd) || !haveOrder(keys, std::bit_width(keys.size()), evaluation))
    return Value::error("list elements must be comparable, and have the same type");
  std::vector<std::size_t> order(items.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, [&](std::size_t a, std::size_t b) { return isLess(keys[a], keys[b]); });
  std::vector<Value> sorted(order.size());
  std::ranges::transform(order, sorted.begin(), [&](std::size_t index) { return items[index]; });
  return evaluation.list(sorted);
}

void declareLists(Declarations declare) {
  using enum Kind;
  declare.member("isSorted", {list}, isSorted);
  declare.member("sum", {list}, sum);
  declare.member("min", {list}, extreme<false>);
  declare.member("max", {list}, extreme<true>);
  declare.member("indexOf", {list, any}, indexInList<false>);
  declare.member("lastIndexOf", {list, any}, indexInList<true>);
}

void declareSets(Declarations declare) {
  using enum Kind;
  declare.global("sets.contains", {list, list},
                 [](const Call& call) { return holdsOthers(call[0], call[1], false, call.evaluation); });
  declare.global("sets.intersects", {list, list},
                 [](const Call& call) { return holdsOthers(call[0], call[1], true, call.evaluation); });
  declare.global("sets.equivalent", {list, list}, areEquivalent);
}

void declareListTools(Declarations declare) {
  using enum Kind;
  declare.member("slice", {list, integer, integer}, slice);
  declare.member("flatten", {list}, flatten);
  declare.member("flatten", {list, integer}, flatten);
  declare.member("distinct", {list}, distinct);
  declare.member("sort", {list},
                 [](const Call& call) { return sortedBy(call[0].parts(), call[0].parts(), call.evaluation); });
  declare.member("reverse", {list}, [](const Call& call) {
    return call.evaluation.list(std::vector<Value>(call[0].parts().rbegin(), call[0].parts().rend()));
  });
  declare.global("lists.range", {integer}, range);
}

}  // namespace preroll::cel
