#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "manifest/source.h"

namespace preroll::targets {

/// A chart's template, which is no YAML, read by its indentation alone.
class ChartTemplate {
 public:
  struct Line {
    std::size_t index = 0;
    std::string_view text;
    std::string_view key;
    std::string_view value;
    std::string path;       ///< The keys that lead here, each after a line end.
    std::string_view kind;  ///< Of its document, where that is written out.
    std::string_view name;  ///< Of the nearest list item at or above it, where that is written out.
  };

  ChartTemplate(std::string file, std::string text);

  std::span<const Line> keyLines() const { return keyLines_; }

  /// The one line that can have produced a key. `rendered` describes it as a Line would, with no text.
  const Line* find(const Line& rendered) const;

  /// The `a.b` of the `.Values.a.b` that gives a line its value or its block.
  std::string_view valuesPathOf(const Line& line) const;

  Location locate(const Line& line, Aim aim) const;

 private:
  /// Some lines: how many, and one of them.
  struct Tally {
    std::size_t count = 0;
    const Line* line = nullptr;

    void add(const Tally& other) {
      count += other.count;
      if (other.count > 0) line = other.line;
    }
  };
  struct Matches {
    Tally all;
    Tally withAction;
  };
  /// Path, kind, name and literal value. The last two are left out to stand for any.
  using Key =
      std::tuple<std::string_view, std::string_view, std::optional<std::string_view>, std::optional<std::string_view>>;

  void addToIndex(const Line& line);

  Source source_;
  std::vector<std::string_view> allLines_;
  std::vector<Line> keyLines_;
  std::map<Key, Matches> matches_;
};

}  // namespace preroll::targets
