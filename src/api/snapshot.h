#pragma once

#include <map>
#include <memory>
#include <mutex>

#include "api/object_index.h"
#include "manifest/reader.h"

// What `preroll snapshot` prints: one JSON document, with a header on its first line and then an item a line.
namespace preroll::api {

inline constexpr GroupKind snapshotKind{"preroll", "ClusterSnapshot"};
inline constexpr int snapshotFormatVersion = 1;

bool isSnapshot(const Field& document);

/// The items of a snapshot, each of which is parsed only when its kind and shelf are asked for. A hook needs a handful
/// of the thousands that there may be. Safe to share between threads.
class Snapshot {
 public:
  /// Null, with the text left as it is, unless that is laid out just as preroll prints it.
  static std::unique_ptr<Snapshot> open(const std::string& name, std::string& text);

  /// The document without its items.
  Field header() const { return *header_.documents.front(); }
  /// Throws Failure if one of them does not parse.
  std::vector<const Object*> find(GroupKind kind, std::optional<Shelf> shelf) const;
  bool has(GroupKind kind) const;

 private:
  struct Line {
    std::size_t number;
    std::string_view text;
  };
  struct Section {
    std::vector<Line> lines;
    Manifest parsed;
  };

  bool addLine(Line line);

  std::string text_;
  Manifest header_;
  mutable std::mutex lock_;
  mutable std::map<std::pair<GroupKind, Shelf>, Section> sections_;
};

/// Throws Failure if the file that --cluster names has an error.
void requireReadable(const Manifest& file);

}  // namespace preroll::api
