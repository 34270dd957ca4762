#include "validate/custom/defaulting.h"

#include "manifest/edit.h"

namespace preroll::validate {
namespace {

/// Each step gives the new value, or nothing where the old one stands.
class Defaulter {
 public:
  Defaulter(const CustomSchema& schema, const api::Server& server, UnknownFields unknown, Arena& arena)
      : schema_(schema),
        dropsAllNulls_(server.applyMode == api::ApplyMode::clientSide),
        unknown_(unknown),
        arena_(arena) {}

  bool gaveUp() const { return steps_ > maxSchemaSteps; }

  /// `prunes` is false below a value that the schema leaves free.
  std::optional<Node> visit(const Node& value, const Field& given, bool prunes) {
    if (value.isScalar()) return std::nullopt;
    if (depth_ >= maxSchemaDepth) steps_ = maxSchemaSteps;
    ++steps_;
    if (gaveUp()) return std::nullopt;
    const Field schema = resolved(given);
    prunes = prunes && schema.type() == Type::map;
    ++depth_;
    const auto result = value.isMap() ? visitMap(value, schema, prunes) : visitList(value, schema, prunes);
    --depth_;
    return result;
  }

 private:
  Field resolved(Field schema) {
    for (std::size_t hops = 0; hops < maxSchemaDepth; ++hops) {
      const Field reference = referenceOf(schema);
      if (!reference) return schema;
      ++steps_;
      schema = schema_.resolve(reference.string(), steps_);
    }
    return {};
  }

  static std::size_t valuesIn(const Node& value) {
    std::size_t count = 1;
    for (const Node& child : value.children()) count += valuesIn(child);
    return count;
  }

  std::optional<Node> defaultOf(const Field& schema) {
    const Field given = schema["default"];
    if (!given || gaveUp()) return std::nullopt;
    steps_ += valuesIn(*given.node());
    const Node value = withoutPositions(*given.node(), arena_);
    return visit(value, schema, false).value_or(value);
  }

  std::optional<Node> visitList(const Node& list, const Field& schema, bool prunes) {
    const Field itemSchema = schema["items"];
    prunes = prunes && !schema["x-kubernetes-preserve-unknown-fields"].isTrue();
    const auto items = list.children();
    std::vector<Node> changed;
    for (std::size_t i = 0; i < items.size(); ++i) {
      const bool lacking = items[i].isNull() && !itemSchema["nullable"].isTrue();
      const auto item = lacking ? defaultOf(itemSchema) : visit(items[i], itemSchema, prunes);
      if (!item) continue;
      if (changed.empty()) changed.assign(items.begin(), items.end());
      changed[i] = *item;
    }
    if (changed.empty()) return std::nullopt;
    return Node::container(Type::list, changed, arena_, list.position());
  }

  std::optional<Node> visitMap(const Node& map, const Field& schema, bool prunes) {
    const bool atRoot = depth_ == 1;
    const bool isResource = atRoot || schema["x-kubernetes-embedded-resource"].isTrue();
    const auto properties = schema["properties"].members();
    const bool closed = prunes && unknown_ == UnknownFields::prune && !schema_.keepsUnknownFields(schema, atRoot);
    steps_ += properties.size() * map.children().size() / 64;
    if (gaveUp()) return std::nullopt;

    std::optional<Draft> draft;
    const auto editUpTo = [&](std::size_t kept) -> Draft& {
      if (!draft) draft.emplace(map, arena_).members.resize(kept);
      return *draft;
    };
    for (std::size_t i = 0; i < map.children().size(); ++i) {
      const Node& member = map.children()[i];
      const bool header = isResource && isObjectHeader(member.key());
      const Field own = header ? Field() : schemaOfMember(schema, member.key());
      const bool described = own.type() == Type::map;
      const bool lacking = member.isNull() && described && !own["nullable"].isTrue();
      const bool dropped = (member.isNull() && dropsAllNulls_) || (closed && !described && !header);
      const auto value = dropped ? std::nullopt : lacking ? defaultOf(own) : visit(member, own, prunes);
      if (value) {
        editUpTo(i).members.push_back(value->withKey(member.key(), member.keyPosition()));
      } else if (dropped || lacking) {
        editUpTo(i);
      } else if (draft) {
        draft->members.push_back(member);
      }
    }
    for (const Node& property : properties) {
      if (property.find("default") == nullptr || (isResource && isObjectHeader(property.key()))) continue;
      const Node* written = map.find(property.key());
      if (written != nullptr && !(written->isNull() && dropsAllNulls_)) continue;
      if (const auto value = defaultOf(property))
        editUpTo(map.children().size()).members.push_back(value->withKey(property.key()));
    }
    if (!draft) return std::nullopt;
    return draft->finish();
  }

  const CustomSchema& schema_;
  bool dropsAllNulls_;
  UnknownFields unknown_;
  Arena& arena_;
  std::size_t depth_ = 0;
  std::size_t steps_ = 0;
};

}  // namespace

std::optional<Object> withDefaults(const Object& object, const CustomSchema& schema, const api::Server& server,
                                   UnknownFields unknown, Arena& arena) {
  Defaulter defaulter(schema, server, unknown, arena);
  const auto root = defaulter.visit(*object.root, schema.root, true);
  if (defaulter.gaveUp()) return std::nullopt;
  return root ? withRoot(object, *root, arena) : object;
}

}  // namespace preroll::validate
