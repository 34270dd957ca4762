#include "manifest/node.h"

#include <rapidjson/stringbuffer.h>
#include <rapidjson/writer.h>

#include <algorithm>
#include <array>
#include <memory>
#include <vector>

#include "manifest/arena.h"
#include "manifest/scalar.h"
#include "support/format.h"

namespace preroll {
namespace {

static_assert(sizeof(Node) <= 40, "a tree's size decides the memory of a large run");

void write(const Node& node, rapidjson::Writer<rapidjson::StringBuffer>& writer) {
  const auto string = [&](std::string_view text) {
    writer.String(text.empty() ? "" : text.data(), static_cast<rapidjson::SizeType>(text.size()));
  };
  if (node.isString()) {
    string(node.text());
  } else if (node.isScalar()) {
    const std::string text = node.canonicalText();
    writer.RawValue(text.data(), text.size(), rapidjson::kNumberType);
  } else {
    node.isMap() ? writer.StartObject() : writer.StartArray();
    for (const Node& child : node.children()) {
      if (node.isMap()) string(child.key());
      write(child, writer);
    }
    node.isMap() ? writer.EndObject() : writer.EndArray();
  }
}

std::vector<const Node*> byKey(std::span<const Node> members) {
  std::vector<const Node*> sorted;
  sorted.reserve(members.size());
  for (const Node& member : members) sorted.push_back(&member);
  std::sort(sorted.begin(), sorted.end(), [](const Node* a, const Node* b) { return a->key() < b->key(); });
  return sorted;
}

bool sameMembers(std::span<const Node> a, std::span<const Node> b) {
  std::size_t done = 0;
  for (; done < a.size() && a[done].key() == b[done].key(); ++done) {
    if (!sameValue(a[done], b[done])) return false;
  }
  const auto restOfA = byKey(a.subspan(done));
  const auto restOfB = byKey(b.subspan(done));
  return std::equal(restOfA.begin(), restOfA.end(), restOfB.begin(),
                    [](const Node* x, const Node* y) { return x->key() == y->key() && sameValue(*x, *y); });
}

}  // namespace

std::string_view describe(Type type) {
  constexpr std::array<std::string_view, 7> names = {"null",     "a boolean", "an integer", "a number",
                                                     "a string", "a list",    "a map"};
  return names[static_cast<std::size_t>(type)];
}

Node Node::container(Type type, std::span<const Node> children, Arena& arena, Position position) {
  auto* stored = static_cast<Node*>(arena.allocate(children.size_bytes()));
  std::uninitialized_copy(children.begin(), children.end(), stored);
  Node node;
  node.type_ = type;
  node.data_ = stored;
  node.size_ = static_cast<std::uint32_t>(children.size());
  node.position_ = position;
  return node;
}

std::optional<std::int64_t> Node::integer() const {
  const auto value = type_ == Type::integer ? scalar::number(text()) : std::nullopt;
  return value ? value->exact : std::nullopt;
}

std::optional<bool> Node::boolean() const { return type_ == Type::boolean ? scalar::boolean(text()) : std::nullopt; }

std::optional<double> Node::number() const {
  const auto value = type_ == Type::integer || type_ == Type::fraction ? scalar::number(text()) : std::nullopt;
  return value ? std::optional(value->value) : std::nullopt;
}

std::string Node::canonicalText() const {
  if (isNull()) return "null";
  if (const auto flag = boolean()) return *flag ? "true" : "false";
  if (const auto exact = integer()) return std::to_string(*exact);
  if (const auto value = number()) {
    return type_ == Type::integer ? fmt::format("{:.0f}", *value) : fmt::format("{}", *value);
  }
  return std::string(text());
}

bool sameValue(const Node& a, const Node& b) {
  if (a.type() != b.type()) return false;
  if (a.isScalar()) return a.text() == b.text() || (!a.isString() && a.canonicalText() == b.canonicalText());
  if (a.children().size() != b.children().size()) return false;
  if (a.isMap()) return sameMembers(a.children(), b.children());
  return std::equal(a.children().begin(), a.children().end(), b.children().begin(), sameValue);
}

std::string toJson(const Node& node) {
  rapidjson::StringBuffer buffer;
  rapidjson::Writer writer(buffer);
  write(node, writer);
  return {buffer.GetString(), buffer.GetSize()};
}

std::size_t hashOfValue(const Node& node) {
  const std::hash<std::string_view> hashOfText;
  if (node.isScalar()) return hashOfText(node.text()) + (node.isString() ? 0 : 1);
  std::size_t hash = 0;
  for (const Node& child : node.children()) {
    hash = node.isMap() ? hash + (hashOfText(child.key()) | 1U) * hashOfValue(child) : hash * 31 + hashOfValue(child);
  }
  return hash + 1;
}

}  // namespace preroll
