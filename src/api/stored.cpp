#include "api/stored.h"

#include <memory>

#include "api/defaults.h"
#include "api/quantity.h"
#include "manifest/edit.h"
#include "support/text.h"

namespace preroll::api {
namespace {

/// Whether the server cannot tell this value from none.
bool isZero(const Node& value, const Shape& shape) {
  switch (value.type()) {
    case Type::null:
      return true;
    case Type::boolean:
      return value.boolean() == false;
    case Type::list:
    case Type::map:
      return value.children().empty();
    default:
      if (shape.form == Form::quantity) return Quantity::of(value) == Quantity();
      return value.isString() ? value.text().empty() : value.integer() == 0;
  }
}

/// Whether an edit left every child as it was, so that the stored object can share the manifest's nodes.
bool isUntouched(std::span<const Node> edited, const Node& original) {
  return std::ranges::equal(edited, original.children(), [](const Node& a, const Node& b) {
    return a.type() == b.type() && a.key().data() == b.key().data() && a.text().data() == b.text().data() &&
           a.children().data() == b.children().data();
  });
}

class Storer {
 public:
  Storer(const Server& server, Arena& arena) : server_(server), arena_(arena) {}

  Node store(const Node& value, const Shape& shape) {
    if (value.isScalar() && !value.isNull() && shape.form != Form::quantity) return value;
    return storeValue(value, shape).withKey(value.key(), value.keyPosition());
  }

 private:
  Node storeValue(const Node& value, const Shape& shape) {
    if (shape.form == Form::string && value.isNull()) return Node::scalar(Type::string, "", value.position());
    if (shape.form == Form::quantity) return storeQuantity(value, false);
    const bool isObject = shape.form == Form::object && (value.isMap() || value.isNull());
    if (!isObject && value.isScalar()) return value;

    // Every object of a run passes through here, so each depth keeps one draft for all that it holds.
    if (depth_ == drafts_.size()) drafts_.push_back(std::make_unique<Draft>(Field(), arena_));
    Draft& draft = *drafts_[depth_++];
    if (isObject) {
      storeMembers(value, shape, draft);
    } else {
      storeElements(value, shape, draft.members);
    }
    --depth_;
    if (!value.isNull() && isUntouched(draft.members, value)) return value;
    return Node::container(isObject ? Type::map : value.type(), draft.members, arena_, value.position());
  }

  void storeElements(const Node& value, const Shape& shape, std::vector<Node>& children) {
    const bool dropsNulls = value.isMap() && server_.applyMode == ApplyMode::clientSide;
    const Shape& element = shape.element();
    children.clear();
    for (const Node& child : value.children()) {
      if (child.isNull() && dropsNulls) continue;
      children.push_back(element.form == Form::quantity ? storeQuantity(child, true) : store(child, element));
    }
  }

  Node storeQuantity(const Node& value, bool inMillis) const {
    const auto quantity = Quantity::of(value);
    if (!quantity) return value;
    const std::string text = (inMillis ? quantity->roundedUpToMilli() : *quantity).canonical();
    if (value.isString() && text == value.text()) return value;
    return Node::scalar(Type::string, arena_.copy(text), value.position()).withKey(value.key(), value.keyPosition());
  }

  bool isLost(const Node& child, const Member* member) const {
    if (member == nullptr || child.isNull() || member->isDroppedBy(server_)) return true;
    return !member->keepsZero && isZero(child, member->shape());
  }

  void storeMembers(const Node& value, const Shape& shape, Draft& draft) {
    draft.restart(value);
    // Defaults fill the places of what is lost, so that goes first.
    if (const Defaults& defaults = Defaults::of(shape); !defaults.empty()) {
      std::erase_if(draft.members, [&](const Node& child) { return isLost(child, shape.find(child.key())); });
      defaults.fill(server_, draft);
    }

    std::size_t kept = 0;
    for (const Node& child : draft.members) {
      const Member* member = shape.find(child.key());
      if (member == nullptr || child.isNull()) continue;
      const Node stored = child.hasKey("status") ? child : store(child, member->shape());
      if (!isLost(stored, member)) draft.members[kept++] = stored;
    }
    draft.members.resize(kept);
  }

  const Server& server_;
  Arena& arena_;
  std::vector<std::unique_ptr<Draft>> drafts_;
  std::size_t depth_ = 0;
};

}  // namespace

std::string itemKey(const Field& item, std::string_view keys) {
  if (keys == Shape::wholeValue) return item ? item.node()->canonicalText() : std::string();
  std::string key;
  for (const std::string_view name : split(keys, ',')) {
    if (!key.empty()) key += '/';
    key += item[name] ? item[name].node()->canonicalText() : name == "protocol" ? "TCP" : "";
  }
  return key;
}

bool isLive(const Object& object) { return object["metadata"]["uid"] && object["metadata"]["resourceVersion"]; }

Object asStored(const Object& object, const Server& server, Arena& arena) {
  return withRoot(object, Storer(server, arena).store(*object.root, shapeOf(object)), arena);
}

}  // namespace preroll::api
