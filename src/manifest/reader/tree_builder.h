#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "manifest/arena.h"
#include "manifest/node.h"
#include "manifest/reader/passage.h"

namespace preroll {

/// Turns a parser's events into a tree, one document after another. In a map, values added are keys and values in
/// turn. Throws a Remark for what kubectl refuses or what is past a limit, and notes what it would silently lose.
class TreeBuilder {
 public:
  explicit TreeBuilder(Arena& arena, bool keysAsWritten = false) : arena_(arena), keysAsWritten_(keysAsWritten) {}

  /// `aliasBudget` is how many values aliases may add.
  void startDocument(std::size_t aliasBudget);
  const Node* finishDocument();

  void open(Type type, Position position);
  Node close();
  /// A copy that lives as long as the tree, as the text of every scalar must.
  std::string_view keep(std::string_view text) { return arena_.copy(text); }
  Node addScalar(Type type, std::string_view text, Position position);
  /// An unquoted scalar, which has the type that it spells. `<<` is the merge key where a key is due.
  Node addPlain(std::string_view text, Position position);
  void addAlias(const Node& anchored, Position position);

  /// What the current document loses.
  std::vector<Remark>& warnings() { return warnings_; }

 private:
  struct Frame {
    Type type;
    Position position;
    std::size_t firstChild;
    bool hasKey = false;
    bool merging = false;
    std::string_view key;
    Position keyPosition;
    std::size_t firstMerged;
  };

  void add(const Node& node, bool isAlias = false);
  std::string_view keyText(const Node& key);
  void merge(const Node& value, bool isAlias, Position position);
  Node copyOf(const Node& node, std::size_t depth, Position aliasPosition);
  void dropOverwritten(const Frame& frame);
  void warnOverwritten(const Frame& frame, std::size_t earlier, std::size_t later);

  Arena& arena_;
  bool keysAsWritten_;
  std::vector<Frame> frames_;
  std::vector<Node> pending_;        ///< The children so far of every open container.
  std::vector<std::size_t> merged_;  ///< Which of those came from a merge key, in ascending order.
  std::vector<Remark> warnings_;
  std::size_t values_ = 0;
  std::size_t aliased_ = 0;
  std::size_t aliasBudget_ = 0;
};

}  // namespace preroll
