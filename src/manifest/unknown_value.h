#pragma once

#include <string>
#include <string_view>

#include "manifest/edit.h"

// Stand-ins, in a tree, for what only a cluster knows. They are strings that start with a byte which UTF-8 never has,
// so no manifest's text is taken for one.
namespace preroll {

/// What a snapshot has in the place of a value that it leaves out.
inline constexpr std::string_view notRecorded = "<not recorded>";

/// A field that is there, with a value that is not known. `what` finishes "it depends on".
inline Node unknownValue(std::string_view what, Arena& arena) { return stringNode('\xFF' + std::string(what), arena); }

/// The same for a field that may not even be there.
inline Node unknownField(std::string_view what, Arena& arena) { return stringNode('\xFE' + std::string(what), arena); }

inline bool isUnknownField(const Node& node) { return node.text().starts_with('\xFE'); }

/// Whether text from a ConfigMap or a Secret stands for something that is encrypted with SOPS.
inline bool isEncryptedText(std::string_view text) {
  return text.starts_with(R"({"encrypted":)") || text.find("ENC[AES256_GCM,") != std::string_view::npos;
}

/// Empty for an ordinary value.
inline std::string_view whatIsUnknown(const Node& node) {
  const std::string_view text = node.text();
  if (text == notRecorded) return "a value that the snapshot leaves out";
  return text.starts_with('\xFF') || isUnknownField(node) ? text.substr(1) : std::string_view();
}

}  // namespace preroll
