#pragma once

#include <optional>
#include <vector>

#include "cel/values/evaluation.h"

// Lists and maps, whether they lie in a tree or an expression made them.
namespace preroll::cel {

/// A list's item, or the value of a map's entry. The index must be below the size.
Value valueAt(const Value& container, std::size_t index, Evaluation& evaluation);
/// A list's index, or the key of a map's entry. It is unknown for an entry that may not be there.
Value keyAt(const Value& container, std::size_t index);

std::vector<Value> itemsOf(const Value& list, Evaluation& evaluation);

/// What a map has under a key.
struct Found {
  Value value;
  bool isCertain = true;  ///< If not, it is not even known to be there.
};
std::optional<Found> lookUp(const Value& map, const Value& key, Evaluation& evaluation);

/// Whether a schema names the map's fields, so that rules spell them with escapes.
bool hasProperties(const Value& map);

/// The error or unknown that keeps a value from being a key of a new map with those entries, if any.
std::optional<Value> refusalOfKey(const Value& key, std::span<const Value> entries, Evaluation& evaluation);

/// True, false or unknown. Values of different types are unequal, except for numbers. The order of a list does not
/// count if the schema of the left one makes it a set or a map.
Value equal(const Value& left, const Value& right, Evaluation& evaluation);

/// True, false or unknown.
Value listHolds(const Value& list, const Value& item, Evaluation& evaluation);

/// A set takes only what it lacks, and a map list lets an item replace the one with the same keys.
Value concatenate(const Value& left, const Value& right, Evaluation& evaluation);

/// Folds truths as `&&` and `||` do: the deciding value wins over any fault, and an unknown over an error.
class Junction {
 public:
  explicit Junction(bool deciding) : deciding_(deciding), result_(Value::ofBool(!deciding)) {}

  /// Gives whether the result is settled.
  bool add(const Value& operand) {
    if (operand.is(Kind::boolean)) {
      if (operand.isTrue() == deciding_) result_ = operand;
      return operand.isTrue() == deciding_;
    }
    if (!result_.isFault() || (operand.is(Kind::unknown) && result_.is(Kind::error)))
      result_ = operand.isFault() ? operand : noOverload();
    return false;
  }
  const Value& result() const { return result_; }

 private:
  bool deciding_;
  Value result_;
};

}  // namespace preroll::cel
