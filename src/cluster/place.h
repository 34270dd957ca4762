#pragma once

#include <cstdint>
#include <functional>
#include <string_view>

namespace preroll::cluster {

/// The indexes are keyed by 64-bit digests in place of strings, so that looking up allocates nothing.
using Hash = std::uint64_t;

inline Hash hashOf(std::string_view text) { return std::hash<std::string_view>()(text); }

constexpr Hash combine(Hash first, Hash second) {
  Hash mixed = (first ^ (first >> 31U)) * 0x9E3779B97F4A7C15U + second + 1;
  mixed = (mixed ^ (mixed >> 29U)) * 0xBF58476D1CE4E5B9U;
  return mixed ^ (mixed >> 32U);
}

/// How far a relation between objects is looked for.
enum class Reach { folder, ns, target };

/// Where an object stands. Plain files in two folders may be unrelated, so selectors are tried in the same
/// folder first. All of a rendered or declared target is one folder.
struct Place {
  Hash ns = 0;
  Hash folder = 0;

  Hash within(Reach reach) const {
    if (reach == Reach::folder) return combine(ns, folder);
    return reach == Reach::ns ? ns : 0;
  }
};

}  // namespace preroll::cluster
