#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "diagnostics/applier_name.h"

namespace preroll::targets {

/// A part of one side that could not be read or rendered, so that objects may be missing from it.
struct Gap {
  enum class Kind {
    place,    ///< A file or folder that matters only if the other side has objects there.
    file,     ///< A manifest that was not understood.
    target,   ///< An overlay or a chart that was not rendered.
    changed,  ///< Something that was read on neither side, and that git knows to differ.
    input,    ///< A file that bears on a chart, and that could not be followed. It matters only if it has changed.
    side,     ///< All of the side.
  };

  Kind kind = Kind::place;
  std::string path;
  std::string reason;  ///< Follows the path in a sentence: "does not parse".
  std::string help;
  std::size_t digest = 0;  ///< Of a file's text or a target's inputs. If both sides agree on it, nothing changed.
  bool isFault = false;    ///< On the new side, an error or a failure tells of it already.
  bool isBlank = false;    ///< It holds nothing at all, which --allow-empty vouches for.

  std::string text;  ///< Of a file.

  // Of a target.
  std::string name;
  std::string file;  ///< Its kustomization or Chart.yaml.
  std::optional<std::size_t> declared;
  std::optional<ApplierName> applier;
};

/// Whether objects of a kind run pods, or decide how many of them may run.
bool bearsOnPods(std::string_view kind);

/// Whether a manifest that cannot be parsed may hold such an object.
bool mayBearOnPods(std::string_view text);

}  // namespace preroll::targets
