#include "targets/unplanned.h"

#include <algorithm>
#include <map>
#include <set>
#include <unordered_map>
#include <unordered_set>

#include "manifest/identity.h"
#include "support/text.h"

namespace preroll::targets {

namespace {

bool hasDigest(const Gap& gap) {
  return gap.kind == Gap::Kind::file || gap.kind == Gap::Kind::target || gap.kind == Gap::Kind::input;
}

std::string placeOf(const Gap& gap, const Side& side) {
  return gap.declared ? "declared " + std::to_string(*gap.declared) : "at " + std::string(side.relative(gap.path));
}

std::map<std::string, std::size_t> digestsOf(const Side& side) {
  std::map<std::string, std::size_t> digests;
  for (const Gap& gap : side.gaps) {
    if (hasDigest(gap)) digests.emplace(placeOf(gap, side), gap.digest);
  }
  return digests;
}

/// The gaps of `side`, less those that `other` has too, at the same place or moved as they are.
std::vector<const Gap*> differingGaps(const Side& side, const Side& other) {
  const auto own = digestsOf(side);
  const auto others = digestsOf(other);
  std::set<std::size_t> moved;
  for (const auto& [place, digest] : others) {
    if (!own.contains(place)) moved.insert(digest);
  }
  std::vector<const Gap*> gaps;
  for (const Gap& gap : side.gaps) {
    const auto same = hasDigest(gap) ? others.find(placeOf(gap, side)) : others.end();
    const bool isSame =
        same != others.end() ? same->second == gap.digest : hasDigest(gap) && moved.contains(gap.digest);
    if (!isSame) gaps.push_back(&gap);
  }
  return gaps;
}

/// Tells in which of one side's gaps the counterpart of an object may be.
class GapFinder {
 public:
  /// `paired` has the names of the side's rendered targets that the other side renders too.
  GapFinder(const Side& side, const std::vector<const Gap*>& gaps, const std::set<std::string_view>& paired) {
    for (const Gap* gap : gaps) {
      if (gap->kind == Gap::Kind::side) {
        whole_ = gap;
      } else if (gap->kind == Gap::Kind::target && paired.contains(gap->name)) {
        byTarget_.emplace(gap->name, gap);
      } else {
        byPath_.emplace(side.relative(gap->path), gap);
        if (gap->kind == Gap::Kind::target) unpairedTarget_ = gap;
        if (mayBearOnPods(gap->text)) addNamesIn(*gap);
      }
    }
  }

  /// `file` is the object's, as both sides spell it. `lacking` is the target that has no counterpart of it.
  const Gap* find(const Object& object, std::string_view file, const Target& own, const Target& lacking) const {
    if (const auto found = byTarget_.find(lacking.name); found != byTarget_.end()) return found->second;
    if (const auto found = findAtOrAbove(byPath_, file); found != byPath_.end()) return found->second;
    if (const auto found = byName_.find(object.name); found != byName_.end()) return found->second;
    // A target that is on one side alone may have moved.
    if (unpairedTarget_ != nullptr && own.rendered && !lacking.rendered) return unpairedTarget_;
    return whole_;
  }

 private:
  void addNamesIn(const Gap& gap) {
    const std::string_view text = gap.text;
    const auto isInName = [](char c) { return isLowerOrDigit(c) || c == '-' || c == '.'; };
    for (auto start = text.begin(); (start = std::find_if(start, text.end(), isInName)) != text.end();) {
      const auto end = std::find_if_not(start, text.end(), isInName);
      byName_.emplace(std::string_view(start, end), &gap);
      start = end;
    }
  }

  const Gap* whole_ = nullptr;
  const Gap* unpairedTarget_ = nullptr;
  std::map<std::string_view, const Gap*> byTarget_;
  std::map<std::string_view, const Gap*> byPath_;
  std::unordered_map<std::string_view, const Gap*> byName_;
};

/// The objects of `own` that bear on pods and are not in `other`.
std::vector<const Object*> withoutCounterpart(const Target& own, const Target& other) {
  std::unordered_set<Identity, Identity::Hash> known(other.objects.size());
  for (const Object& object : other.objects) known.insert(Identity::of(object));
  std::vector<const Object*> objects;
  for (const Object& object : own.objects) {
    if (bearsOnPods(object.kind) && !known.contains(Identity::of(object))) objects.push_back(&object);
  }
  return objects;
}

bool mayHidePods(const Gap& gap) { return hasDigest(gap) && (gap.text.empty() || mayBearOnPods(gap.text)); }

/// What the old side had in a gap can break no gate unless it is still there. On the new side, anything can.
bool mattersByItself(const Gap& gap, bool onOldSide) {
  if (gap.kind == Gap::Kind::changed) return true;
  return !onOldSide && mayHidePods(gap);
}

/// The places of `side` that cover something which `other` had trouble with too, so that neither has objects to tell
/// of a change there.
std::set<const Gap*> blindOnBothSides(const std::vector<const Gap*>& gaps, const Side& side, const Side& other) {
  std::map<std::string_view, const Gap*> places;
  for (const Gap* gap : gaps) {
    if (gap->kind == Gap::Kind::place) places.emplace(side.relative(gap->path), gap);
  }
  std::set<const Gap*> blind;
  for (const Gap& gap : other.gaps) {
    const auto place = gap.kind != Gap::Kind::input && mayHidePods(gap)
                           ? findAtOrAbove(places, other.relative(gap.path))
                           : places.end();
    if (place != places.end()) blind.insert(place->second);
  }
  return blind;
}

void addUnplanned(const Side& side, const Side& other, bool onOldSide, std::vector<TargetChange>& changes,
                  std::vector<Unplanned>& found) {
  if (side.gaps.empty()) return;
  const std::vector<const Gap*> gaps = differingGaps(side, other);
  const auto lackingIn = onOldSide ? &TargetChange::before : &TargetChange::after;
  const auto ownIn = onOldSide ? &TargetChange::after : &TargetChange::before;
  std::set<std::string_view> paired;
  for (const TargetChange& change : changes) {
    if ((change.*ownIn).rendered || (change.*ownIn).declared) paired.insert((change.*lackingIn).name);
  }

  const GapFinder finder(side, gaps, paired);
  std::set<const Gap*> reported;
  for (TargetChange& change : changes) {
    Target& lacking = change.*lackingIn;
    if (change.before.delivery) continue;
    std::map<const Gap*, std::vector<const Object*>> byGap;
    for (const Object* object : withoutCounterpart(change.*ownIn, lacking)) {
      const Gap* gap = finder.find(*object, other.relative(object->source->name()), change.*ownIn, lacking);
      if (gap != nullptr) byGap[gap].push_back(object);
    }
    for (auto& [gap, objects] : byGap) {
      lacking.complete = false;
      reported.insert(gap);
      found.push_back({gap, onOldSide, &change, std::move(objects)});
    }
  }
  const std::set<const Gap*> blind = onOldSide ? std::set<const Gap*>() : blindOnBothSides(gaps, side, other);
  for (const Gap* gap : gaps) {
    if (!reported.contains(gap) && (mattersByItself(*gap, onOldSide) || blind.contains(gap)))
      found.push_back({gap, onOldSide});
  }
}

}  // namespace

std::vector<Unplanned> findUnplanned(const Side& before, const Side& after, std::vector<TargetChange>& changes) {
  std::vector<Unplanned> found;
  addUnplanned(before, after, true, changes, found);
  addUnplanned(after, before, false, changes, found);
  return found;
}

}  // namespace preroll::targets
