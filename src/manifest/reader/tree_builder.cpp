#include "manifest/reader/tree_builder.h"

#include <algorithm>
#include <cmath>
#include <unordered_map>

#include "manifest/scalar.h"
#include "support/format.h"
#include "support/limits.h"
#include "support/text.h"

namespace preroll {
namespace {

[[noreturn]] void refuseDepth(Position position) {
  throw Remark{RuleId::inputLimit, position,
               fmt::format("this is nested deeper than the limit of {} levels", limits::nestingDepth),
               "flatten the structure"};
}

void checkFinite(std::string_view number, Position position) {
  if (std::isfinite(scalar::number(number)->value)) return;
  throw Remark{RuleId::syntaxError, position, "infinity and NaN cannot be sent as JSON", "quote it, or give a number"};
}

bool hasRepeatedKey(std::span<const Node> members) {
  for (std::size_t i = 1; i < members.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      if (members[i].hasKey(members[j].key())) return true;
    }
  }
  return false;
}

}  // namespace

void TreeBuilder::startDocument(std::size_t aliasBudget) {
  frames_.clear();
  pending_.clear();
  merged_.clear();
  warnings_.clear();
  frames_.reserve(16);
  pending_.reserve(64);
  values_ = aliased_ = 0;
  aliasBudget_ = aliasBudget;
}

const Node* TreeBuilder::finishDocument() {
  if (pending_.empty() || pending_[0].isNull()) return nullptr;
  return pending_[0].storedIn(arena_);
}

void TreeBuilder::open(Type type, Position position) {
  if (frames_.size() >= limits::nestingDepth) refuseDepth(position);
  frames_.push_back({.type = type, .position = position, .firstChild = pending_.size(), .firstMerged = merged_.size()});
}

Node TreeBuilder::close() {
  const Frame frame = frames_.back();
  if (frame.type == Type::map) dropOverwritten(frame);
  const Node node = Node::container(frame.type, std::span(pending_).subspan(frame.firstChild), arena_, frame.position);
  frames_.pop_back();
  pending_.resize(frame.firstChild);
  merged_.resize(frame.firstMerged);
  add(node);
  return node;
}

Node TreeBuilder::addScalar(Type type, std::string_view text, Position position) {
  if (type == Type::fraction) checkFinite(text, position);
  const Node node = Node::scalar(type, text, position);
  add(node);
  return node;
}

Node TreeBuilder::addPlain(std::string_view text, Position position) {
  if (text == "<<" && !frames_.empty() && frames_.back().type == Type::map && !frames_.back().hasKey) {
    frames_.back().merging = true;
  }
  return addScalar(scalar::typeOf(text), text, position);
}

void TreeBuilder::addAlias(const Node& anchored, Position position) {
  const Node copy = copyOf(anchored, frames_.size(), position);
  add(copy.isScalar() ? Node::scalar(copy.type(), copy.text(), position) : copy, true);
}

void TreeBuilder::add(const Node& node, bool isAlias) {
  Frame* map = !frames_.empty() && frames_.back().type == Type::map ? &frames_.back() : nullptr;
  if (map != nullptr && !map->hasKey) {
    map->key = keyText(node);
    map->keyPosition = node.position();
    map->hasKey = true;
    return;
  }
  if (++values_ > limits::documentItems) {
    throw Remark{RuleId::inputLimit, node.position(),
                 fmt::format("this document has more values than the limit of {}", limits::documentItems),
                 "split it into several documents"};
  }
  if (map == nullptr) {
    pending_.push_back(node);
    return;
  }
  if (map->merging) {
    merge(node, isAlias, map->keyPosition);
  } else {
    pending_.push_back(node.withKey(map->key, map->keyPosition));
  }
  map->hasKey = map->merging = false;
}

std::string_view TreeBuilder::keyText(const Node& key) {
  if (key.text().size() > Node::maxKeyBytes) {
    throw Remark{RuleId::inputLimit, key.position(), "this key is longer than the limit of 16 MiB", "shorten it"};
  }
  if (key.isString() || (keysAsWritten_ && key.isScalar())) return key.text();
  if (key.isNull() || !key.isScalar()) {
    throw Remark{RuleId::syntaxError, key.position(), fmt::format("{} cannot be a key", describe(key.type())),
                 key.isMap() ? "if this is a {{ template }}, render it first; otherwise quote it" : "quote the key"};
  }
  const std::string text = scalar::asKey(key);
  if (text != key.text()) {
    warnings_.push_back(
        {RuleId::changedKey, key.position(),
         fmt::format("the key {} is read as {}, and so becomes {}", key.text(), describe(key.type()), quote(text)),
         fmt::format("quote it: {}", quote(key.text()))});
  }
  return arena_.copy(text);
}

void TreeBuilder::merge(const Node& value, bool isAlias, Position position) {
  const auto maps = value.isList() && !isAlias ? value.children() : std::span(&value, 1);
  // Added last to first, so that the first map wins.
  for (std::size_t left = maps.size(); left > 0; --left) {
    const Node& map = maps[left - 1];
    if (!map.isMap()) {
      throw Remark{RuleId::syntaxError, position, fmt::format("<< cannot merge {}", describe(map.type())),
                   "give it a map, an alias of a map, or a list of those written in place"};
    }
    for (const Node& member : map.children()) {
      merged_.push_back(pending_.size());
      pending_.push_back(member);
    }
  }
}

Node TreeBuilder::copyOf(const Node& node, std::size_t depth, Position aliasPosition) {
  // Text is shared here, but whatever reads the tree pays for each use of it.
  const std::size_t cost = 1 + (node.text().size() + node.key().size()) / 64;
  if (aliased_ + cost > aliasBudget_) {
    throw Remark{RuleId::inputLimit, aliasPosition,
                 fmt::format("aliases expand past the limit of {} values for this document", aliasBudget_),
                 "use fewer aliases of values that hold aliases"};
  }
  aliased_ += cost;
  if (node.isScalar()) return node;
  if (depth >= limits::nestingDepth) refuseDepth(aliasPosition);
  const std::size_t first = pending_.size();
  for (const Node& child : node.children()) pending_.push_back(copyOf(child, depth + 1, aliasPosition));
  const Node copy = Node::container(node.type(), std::span(pending_).subspan(first), arena_, node.position());
  pending_.resize(first);
  return copy.withKey(node.key(), node.keyPosition());
}

void TreeBuilder::dropOverwritten(const Frame& frame) {
  const auto members = std::span(pending_).subspan(frame.firstChild);
  if (members.size() <= 24 && !hasRepeatedKey(members)) return;

  std::unordered_map<std::string_view, std::size_t> latest(members.size());
  const std::size_t warningsBefore = warnings_.size();
  for (std::size_t i = frame.firstChild; i < pending_.size(); ++i) {
    const auto [entry, isNew] = latest.try_emplace(pending_[i].key(), i);
    if (isNew) continue;
    warnOverwritten(frame, entry->second, i);
    entry->second = i;
  }
  const auto kindAgain = std::find_if(members.begin(), members.end(), [&](const Node& member) {
    return member.key() == "kind" && &pending_[latest[member.key()]] != &member;
  });
  if (frames_.size() == 1 && kindAgain != members.end() && warnings_.size() > warningsBefore + 1) {
    const Position secondStart = warnings_[warningsBefore].position;
    warnings_.resize(warningsBefore);
    warnings_.push_back({RuleId::missingSeparator, secondStart,
                         "a second object starts here without ---, so it overwrites the one above",
                         "put a line with --- before this one"});
  }
  std::size_t kept = frame.firstChild;
  for (std::size_t i = frame.firstChild; i < pending_.size(); ++i) {
    if (latest[pending_[i].key()] == i) pending_[kept++] = pending_[i];
  }
  pending_.resize(kept);
}

void TreeBuilder::warnOverwritten(const Frame& frame, std::size_t earlier, std::size_t later) {
  const auto merged = std::span(merged_).subspan(frame.firstMerged);
  if (std::ranges::binary_search(merged, earlier) || warnings_.size() >= limits::findingsPerFile) return;
  const Node& lost = pending_[earlier];
  if (!std::ranges::binary_search(merged, later)) {
    warnings_.push_back({RuleId::duplicateKey, pending_[later].keyPosition(),
                         fmt::format("{} is set again, so kubectl drops its value on line {}", quote(lost.key()),
                                     lost.keyPosition().line),
                         "keep one of the two"});
  } else if (!sameValue(lost, pending_[later])) {
    warnings_.push_back({RuleId::duplicateKey, lost.keyPosition(),
                         fmt::format("{} is overwritten by the << that comes after it", quote(lost.key())),
                         "move << to the top of the map"});
  }
}

}  // namespace preroll
