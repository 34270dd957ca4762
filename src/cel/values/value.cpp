#include "cel/values/value.h"

#include <array>
#include <bit>

namespace preroll::cel {

std::string_view typeName(Kind kind) {
  constexpr std::array<std::string_view, static_cast<std::size_t>(Kind::any) + 1> names = {"null_type",
                                                                                           "bool",
                                                                                           "int",
                                                                                           "uint",
                                                                                           "double",
                                                                                           "google.protobuf.Duration",
                                                                                           "google.protobuf.Timestamp",
                                                                                           "list",
                                                                                           "map",
                                                                                           "optional_type",
                                                                                           "kubernetes.variables",
                                                                                           "string",
                                                                                           "bytes",
                                                                                           "type",
                                                                                           "kubernetes.URL",
                                                                                           "net.IP",
                                                                                           "net.CIDR",
                                                                                           "kubernetes.Quantity",
                                                                                           "kubernetes.Semver",
                                                                                           "kubernetes.NamedFormat",
                                                                                           "error",
                                                                                           "unknown",
                                                                                           "dyn"};
  return names[static_cast<std::size_t>(kind)];
}

bool isTypeName(std::string_view name) {
  for (std::uint8_t kind = 0; kind < static_cast<std::uint8_t>(Kind::error); ++kind) {
    if (name == typeName(static_cast<Kind>(kind))) return true;
  }
  return false;
}

Value Value::ofReal(double value) { return {Kind::real, std::bit_cast<std::int64_t>(value)}; }

double Value::real() const { return std::bit_cast<double>(number_); }

Value Value::ofList(std::span<const Value> items, const Node* schema) {
  Value list(Kind::list, items.data(), items.size());
  list.schema_ = schema;
  return list;
}

Value Value::ofTree(const Node& node, const Node* schema, bool isWatched) {
  Value tree(node.isMap() ? Kind::map : Kind::list, &node, node.children().size());
  tree.inTree_ = true;
  tree.isWatched_ = isWatched;
  tree.schema_ = schema;
  return tree;
}

std::optional<std::size_t> Value::offset() const {
  return is(Kind::error) && number_ > 0 ? std::optional(static_cast<std::size_t>(number_ - 1)) : std::nullopt;
}

Value Value::at(std::size_t offset) const {
  Value placed = *this;
  if (is(Kind::error) && number_ == 0) placed.number_ = static_cast<std::int64_t>(offset) + 1;
  return placed;
}

}  // namespace preroll::cel
