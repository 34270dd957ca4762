#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <string_view>

#include "manifest/node.h"

namespace preroll::validate::server {

/// What tells the entries of a list apart: a name, or say a protocol, an address and a port.
struct EntryKey {
  std::string_view name;
  std::string_view qualifier;
  std::int64_t number = 0;

  auto operator<=>(const EntryKey&) const = default;
};

/// Finds entries by key. A short list costs no allocation, and a long one no quadratic time.
class EntryIndex {
 public:
  const Node* find(const EntryKey& key) const;
  /// Gives the entry that already has this key, if there is one; otherwise adds `entry`.
  const Node* add(const EntryKey& key, const Node& entry);

 private:
  std::array<std::pair<EntryKey, const Node*>, 8> first_;
  std::size_t size_ = 0;
  std::map<EntryKey, const Node*> rest_;
};

}  // namespace preroll::validate::server
