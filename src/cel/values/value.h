#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "manifest/node.h"

namespace preroll::cel {

enum class Kind : std::uint8_t {
  null,
  boolean,
  integer,
  unsignedInteger,
  real,
  duration,
  timestamp,
  list,
  map,
  optional,
  record,  ///< The `variables` of a policy, each of which is worked out when it is first read.
  // These hold text.
  string,
  bytes,
  type,
  url,
  ip,
  cidr,
  quantity,
  semver,
  format,
  error,    ///< The text is the message.
  unknown,  ///< The text says what only a cluster knows: "the user".
  any,      ///< No value has it. It stands for any kind in a function's signature.
};

/// As `type()` gives it: `int`, `google.protobuf.Duration`.
std::string_view typeName(Kind kind);
/// Whether an expression can name a type so.
bool isTypeName(std::string_view name);

struct Timestamp {
  std::int64_t seconds = 0;  ///< Since 1970.
  std::int32_t nanos = 0;    ///< Never negative.

  auto operator<=>(const Timestamp&) const = default;
};

/// A view of memory that a manifest, a program or an evaluation owns. Cheap to copy.
class Value {
 public:
  Value() = default;

  static Value ofBool(bool value) { return {Kind::boolean, value ? 1 : 0}; }
  static Value ofInt(std::int64_t value) { return {Kind::integer, value}; }
  static Value ofUint(std::uint64_t value) { return {Kind::unsignedInteger, static_cast<std::int64_t>(value)}; }
  static Value ofReal(double value);
  static Value ofDuration(std::int64_t nanos) { return {Kind::duration, nanos}; }
  static Value ofTimestamp(Timestamp time) {
    return {Kind::timestamp, time.seconds, static_cast<std::size_t>(time.nanos)};
  }
  /// The sum of no items. The server knows their type, and here it takes that of whatever it meets.
  static Value emptySum() { return {Kind::integer, std::int64_t{0}, 1}; }
  static Value ofText(Kind kind, std::string_view text) { return {kind, text.data(), text.size()}; }
  static Value ofString(std::string_view text) { return ofText(Kind::string, text); }
  static Value error(std::string_view message) { return ofText(Kind::error, message); }
  static Value unknown(std::string_view what) { return ofText(Kind::unknown, what); }
  /// `schema` is that of the list that it was made from, if it keeps that one's list type.
  static Value ofList(std::span<const Value> items, const Node* schema = nullptr);
  /// Keys and values take turns.
  static Value ofMap(std::span<const Value> entries) { return {Kind::map, entries.data(), entries.size() / 2}; }
  /// Null for none.
  static Value ofOptional(const Value* content) { return {Kind::optional, content, 0}; }
  static Value record() { return {Kind::record, std::int64_t{0}}; }
  /// A list or a map that is read in place. Reads below a watched one are noted in the evaluation.
  static Value ofTree(const Node& node, const Node* schema, bool isWatched);

  Kind kind() const { return kind_; }
  bool is(Kind kind) const { return kind_ == kind; }
  /// An error or an unknown, which most operations pass on.
  bool isFault() const { return kind_ >= Kind::error; }
  bool isNumber() const { return kind_ >= Kind::integer && kind_ <= Kind::real; }
  bool isTrue() const { return kind_ == Kind::boolean && number_ != 0; }
  bool isFalse() const { return kind_ == Kind::boolean && number_ == 0; }
  bool isEmptySum() const { return kind_ == Kind::integer && size_ != 0; }

  /// Also a duration's nanoseconds.
  std::int64_t integer() const { return number_; }
  std::uint64_t unsignedInteger() const { return static_cast<std::uint64_t>(number_); }
  double real() const;
  Timestamp timestamp() const { return {number_, static_cast<std::int32_t>(size_)}; }
  std::string_view text() const { return {static_cast<const char*>(data_), size_}; }
  const Value* content() const { return static_cast<const Value*>(data_); }

  /// Of a list or a map.
  std::size_t size() const { return size_; }
  /// Null for a list or a map that an expression made.
  const Node* node() const { return inTree_ ? static_cast<const Node*>(data_) : nullptr; }
  /// What such a list or map was made of.
  std::span<const Value> parts() const { return {content(), std::size_t{size_} * (kind_ == Kind::map ? 2 : 1)}; }
  const Node* schema() const { return schema_; }
  bool isWatched() const { return isWatched_; }

  /// Where in its expression an error arose.
  std::optional<std::size_t> offset() const;
  /// An error that has no place yet gets this one.
  Value at(std::size_t offset) const;

 private:
  Value(Kind kind, std::int64_t number, std::size_t size = 0)
      : kind_(kind), size_(static_cast<std::uint32_t>(size)), number_(number) {}
  Value(Kind kind, const void* data, std::size_t size)
      : kind_(kind), size_(static_cast<std::uint32_t>(size)), data_(data) {}

  Kind kind_ = Kind::null;
  bool inTree_ = false;
  bool isWatched_ = false;
  std::uint32_t size_ = 0;
  std::int64_t number_ = 0;
  const void* data_ = nullptr;
  const Node* schema_ = nullptr;
};

inline Value noOverload() { return Value::error("no such overload"); }

}  // namespace preroll::cel
