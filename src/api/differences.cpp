#include <algorithm>
#include <unordered_map>

#include "api/quantity.h"
#include "api/stored.h"

namespace preroll::api {
namespace {

using Index = std::unordered_map<std::string_view, const Node*>;

std::string_view itemName(const Node& item) {
  const Field field = item;
  return field["name"].string(field["metadata"]["name"].string());
}

/// A list's items by name; nothing unless each has one of its own.
std::optional<Index> byName(std::span<const Node> items) {
  Index index;
  for (const Node& item : items) {
    if (itemName(item).empty() || !index.emplace(itemName(item), &item).second) return std::nullopt;
  }
  return index;
}

bool holdsQuantity(std::string_view parentKey, std::string_view key) {
  return parentKey == "limits" || parentKey == "requests" || parentKey == "overhead" || parentKey == "capacity" ||
         key == "sizeLimit" || key == "divisor";
}

struct Place {
  FieldPath path;
  FieldPath label;

  Place member(std::string_view key) const { return {path.member(key), label.member(key)}; }
  Place item(std::ptrdiff_t index, std::string_view name) const {
    return {path.item(index), name.empty() ? label.item(index) : label.itemNamed(name)};
  }
};

class Comparer {
 public:
  explicit Comparer(Quantities quantities) : quantities_(quantities) {}

  void compare(const Field& before, const Field& after, const Place& place) {
    if (same(before, after)) return;
    const auto both = [&](Type type) { return (!before || before.type() == type) && (!after || after.type() == type); };
    if (both(Type::map) && !(before.members().empty() && after.members().empty())) {
      compareMaps(before, after, place);
    } else if (both(Type::list)) {
      compareLists(before, after, place);
    } else {
      add(before, after, place);
    }
  }

  std::vector<Difference> found;

 private:
  static bool same(const Field& before, const Field& after) {
    return before && after ? sameValue(*before.node(), *after.node()) : !before && !after;
  }

  void add(const Field& before, const Field& after, const Place& place) {
    found.push_back({place.path, place.label, before, after});
  }

  void compareMaps(const Field& before, const Field& after, const Place& place) {
    Index unmatched;
    for (const Node& member : before.members()) unmatched.emplace(member.key(), &member);
    const bool aliased = before["serviceAccountName"] || after["serviceAccountName"];
    const auto visit = [&](const Field& was, const Field& is, std::string_view key) {
      if (same(was, is) || (aliased && key == "serviceAccount")) return;
      if (quantities_ == Quantities::byValue && holdsQuantity(after.key(), key)) {
        if (const auto amount = Quantity::of(was); amount && amount == Quantity::of(is)) return;
      }
      compare(was, is, place.member(key));
    };
    for (const Node& member : after.members()) {
      const auto old = unmatched.extract(member.key());
      visit(old ? Field(*old.mapped()) : Field(), member, member.key());
    }
    for (const Node& member : before.members()) {
      if (unmatched.contains(member.key())) visit(member, Field(), member.key());
    }
  }

  void compareLists(const Field& before, const Field& after, const Place& place) {
    const auto was = before.items();
    const auto is = after.items();
    const auto oldNames = byName(was);
    const auto newNames = byName(is);
    if (!oldNames || !newNames) {
      if (was.size() != is.size() || is.front().isScalar()) return add(before, after, place);
      for (const Node& item : is) compare(was[&item - is.data()], item, place.item(&item - is.data(), {}));
      return;
    }
    std::vector<const Node*> kept;
    for (const Node& item : is) {
      const Place at = place.item(&item - is.data(), itemName(item));
      if (const auto old = oldNames->find(itemName(item)); old != oldNames->end()) {
        kept.push_back(old->second);
        compare(*old->second, item, at);
      } else {
        add(Field(), item, at);
      }
    }
    for (const Node& item : was) {
      if (!newNames->contains(itemName(item))) add(item, Field(), place.item(&item - was.data(), itemName(item)));
    }
    if (!std::ranges::is_sorted(kept)) add(before, after, place);
  }

  Quantities quantities_;
};

}  // namespace

std::vector<Difference> differences(const Field& before, const Field& after, const FieldPath& path,
                                    Quantities quantities) {
  Comparer comparer(quantities);
  comparer.compare(before, after, {path, {}});
  for (Difference& difference : comparer.found) {
    // Nearly all of a template is its spec, so saying so only lengthens the label.
    FieldPath& label = difference.label;
    if (path.text().ends_with("template") && label.text().starts_with("spec.")) label = label.below("spec"_path);
  }
  return std::move(comparer.found);
}

}  // namespace preroll::api
