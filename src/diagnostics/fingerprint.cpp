#include "diagnostics/fingerprint.h"

#include <cstdint>

#include "support/format.h"

namespace preroll {

namespace {

/// 64-bit FNV-1a: unlike std::hash, the same in every build.
std::uint64_t stableHash(std::string_view text) {
  std::uint64_t hash = 0xcbf29ce484222325;
  for (const char c : text) hash = (hash ^ static_cast<unsigned char>(c)) * 0x100000001b3;
  return hash;
}

}  // namespace

std::string Fingerprints::next(std::string_view check, const Diagnostic& diagnostic) {
  const std::string identity =
      fmt::format("{}\n{}\n{}\n{}", check, diagnostic.location.file, subjectOf(diagnostic), diagnostic.field.text());
  return fmt::format("{:016x}", stableHash(fmt::format("{}\n{}", identity, seen_[identity]++)));
}

}  // namespace preroll
