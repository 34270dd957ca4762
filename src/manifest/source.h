#pragma once

#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "diagnostics/diagnostic.h"
#include "manifest/field.h"
#include "manifest/secrecy.h"

namespace preroll {

struct Object;

/// Whether a finding is about a field's value or its name.
enum class Aim { value, key };

/// kubectl turns the key `Y` into "true" and `0x10` into "16". In preroll's own configuration, keys stay as written.
enum class KeySpelling { kubectl, asWritten };

/// Finds where a field of rendered output was written. Called from several threads, and only for what is reported.
class SourceMap {
 public:
  virtual ~SourceMap() = default;
  virtual Location trace(const Object& object, const Field& field, Aim aim) const = 0;
};

/// The text of one file or render, as UTF-8 without a byte order mark.
class Source {
 public:
  Source(std::string name, std::string text) : name_(std::move(name)), own_(std::move(text)), text_(own_) {}
  /// With the text of another, which must outlive this.
  Source(std::string name, const Source& other) : name_(std::move(name)), text_(other.text_) {}

  const std::string& name() const { return name_; }
  /// The name up to and with its last slash.
  std::string_view folder() const { return std::string_view(name_).substr(0, name_.rfind('/') + 1); }
  std::string_view text() const { return text_; }

  /// That place with its excerpt, in which the token that starts there is marked. A secret line has no excerpt.
  /// It has the rules that a comment on that line, or the comments just above it, ask to ignore.
  Location locate(Position position) const;

  /// Whether a line may show a Secret's values.
  bool isSecret(std::uint32_t line) const;

  /// Whether the scalar that starts there has neither quotes nor a tag, and is not a block.
  bool isPlainAt(Position position) const;

  /// Set for rendered output, which is no file of the user's.
  std::unique_ptr<SourceMap> sourceMap;
  KeySpelling keySpelling = KeySpelling::kubectl;
  /// The number of the text's first line, where the text is only a part of its file.
  std::uint32_t firstLine = 1;
  /// A plain file that was found in a kustomization's own folder, which nobody hands to `kubectl apply -f`.
  bool isBesideKustomization = false;

 private:
  /// The line without its end; nothing if the position is not known, or too far to the right to look for.
  std::optional<std::string_view> lineAt(Position position) const;

  std::string name_;
  std::string own_;
  std::string_view text_;
  mutable std::once_flag indexed_;
  mutable std::vector<std::uint32_t> lineStarts_;
  mutable std::once_flag classified_;
  mutable std::vector<LineRange> secretLines_;
};

}  // namespace preroll
