#include "api/stored.h"

#include "api/defaults.h"
#include "api/quantity.h"
#include "manifest/edit.h"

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

class Storer {
 public:
  Storer(const Server& server, Arena& arena) : server_(server), arena_(arena) {}

  Node store(const Node& value, const Shape& shape) const {
    return storeValue(value, shape).withKey(value.key(), value.keyPosition());
  }

 private:
  Node storeValue(const Node& value, const Shape& shape) const {
    if (shape.form == Form::object && (value.isMap() || value.isNull())) return storeObject(value, shape);
    if (shape.form == Form::string && value.isNull()) return Node::scalar(Type::string, "", value.position());
    if (shape.form == Form::quantity) return storeQuantity(value, false);
    if (value.isScalar()) return value;

    std::vector<Node> children;
    children.reserve(value.children().size());
    const bool dropsNulls = value.isMap() && server_.applyMode == ApplyMode::clientSide;
    const bool isResourceList = shape.element().form == Form::quantity;
    for (const Node& child : value.children()) {
      if (child.isNull() && dropsNulls) continue;
      children.push_back(isResourceList ? storeQuantity(child, true) : store(child, shape.element()));
    }
    return Node::container(value.type(), children, arena_, value.position());
  }

  Node storeQuantity(const Node& value, bool inMillis) const {
    const auto quantity = Quantity::of(value);
    if (!quantity) return value;
    const std::string text = (inMillis ? quantity->roundedUpToMilli() : *quantity).canonical();
    return Node::scalar(Type::string, arena_.copy(text), value.position()).withKey(value.key(), value.keyPosition());
  }

  Node storeObject(const Node& value, const Shape& shape) const {
    Draft draft(value, arena_);
    const auto isLost = [&](const Node& child) {
      const Member* member = shape.find(child.key());
      if (member == nullptr || child.isNull() || member->isDroppedBy(server_)) return true;
      return !member->keepsZero && isZero(child, member->shape());
    };
    std::erase_if(draft.members, isLost);
    fillDefaults(shape, server_, draft);
    // An object that the server cannot leave out has its defaults even where the manifest does not name it.
    for (const Member& member : shape.members()) {
      if (member.keepsZero || member.shape().form != Form::object || member.name() == "status") continue;
      draft.fill(member.name(), Node::container(Type::map, {}, arena_));
    }
    for (Node& child : draft.members) {
      if (child.key() != "status") child = store(child, shape.below(child.key()));
    }
    std::erase_if(draft.members, isLost);
    return draft.finish();
  }

  const Server& server_;
  Arena& arena_;
};

}  // namespace

Object asStored(const Object& object, const Server& server, Arena& arena) {
  return withRoot(object, Storer(server, arena).store(*object.root, shapeOf(object)), arena);
}

}  // namespace preroll::api
