#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "manifest/field.h"

namespace preroll::api {

/// A resource amount such as `100m`, `1.5Gi` or `1e3`.
class Quantity {
 public:
  enum class Format { decimal, binary, exponent };

  Quantity() = default;
  static std::optional<Quantity> parse(std::string_view text);
  /// A string or a number in a manifest; nothing if it is absent or malformed.
  static std::optional<Quantity> of(const Field& field);
  static Quantity fromMilli(std::int64_t milli, Format format);

  /// The spelling that the server stores.
  std::string canonical() const;
  /// Thousandths, rounded up, and held within 64 bits.
  std::int64_t milli() const;
  Quantity roundedUpToMilli() const;
  Format format() const { return format_; }
  bool isWhole() const;
  /// Nothing if it has a fraction, or does not fit.
  std::optional<std::int64_t> whole() const;
  double approximately() const;
  bool isMultipleOf(const Quantity& step) const;

  /// Sums and products saturate.
  Quantity operator+(const Quantity& other) const;
  Quantity operator-(const Quantity& other) const;
  Quantity operator*(std::int64_t factor) const;
  std::strong_ordering operator<=>(const Quantity& other) const { return nano_ <=> other.nano_; }
  bool operator==(const Quantity& other) const { return nano_ == other.nano_; }

 private:
  __int128 nano_ = 0;
  Format format_ = Format::decimal;
};

}  // namespace preroll::api
