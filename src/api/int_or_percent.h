#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "manifest/field.h"

namespace preroll::api {

/// A count such as `2`, or a share of some total such as `25%`.
struct IntOrPercent {
  enum class Rounding { down, up };

  std::int64_t value = 0;
  bool isPercent = false;

  /// An integer, or digits followed by `%`; nothing if the field is absent or anything else, such as `"2"`.
  static std::optional<IntOrPercent> of(const Field& field);

  /// The count itself, or that share of `total`. Saturates.
  std::int64_t resolve(std::int64_t total, Rounding rounding) const;
  std::string text() const;
  bool operator==(const IntOrPercent&) const = default;
};

}  // namespace preroll::api
