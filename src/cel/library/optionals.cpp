// The functions on optionals. `or`, `orValue`, `optMap` and `optFlatMap` are macros.

#include "cel/library/library.h"

namespace preroll::cel {
namespace {

bool isZeroValue(const Value& value) {
  if (value.is(Kind::real)) return value.real() == 0;
  if (value.kind() <= Kind::duration) return value.integer() == 0;
  return (value.is(Kind::list) || value.is(Kind::map) || value.is(Kind::string) || value.is(Kind::bytes)) &&
         value.size() == 0;
}

Value unwrap(const Call& call) {
  std::vector<Value> present;
  for (const Value& item : call[0].parts()) {
    if (!item.is(Kind::optional)) return noOverload();
    if (item.content() != nullptr) present.push_back(*item.content());
  }
  return call.evaluation.list(present);
}

}  // namespace

void declareOptionals(Declarations declare) {
  using enum Kind;
  declare.global("optional.none", {}, [](const Call&) { return Value::ofOptional(nullptr); });
  declare.global("optional.of", {any}, [](const Call& call) { return call.evaluation.optional(call[0]); });
  declare.global("optional.ofNonZeroValue", {any}, [](const Call& call) {
    return isZeroValue(call[0]) ? Value::ofOptional(nullptr) : call.evaluation.optional(call[0]);
  });
  declare.member("hasValue", {optional}, [](const Call& call) { return Value::ofBool(call[0].content() != nullptr); });
  declare.member("value", {optional}, [](const Call& call) {
    return call[0].content() != nullptr ? *call[0].content() : Value::error("optional.none() dereference");
  });
  declare.member("first", {list}, [](const Call& call) {
    return Value::ofOptional(call[0].size() > 0 ? &call[0].parts().front() : nullptr);
  });
  declare.member("last", {list}, [](const Call& call) {
    return Value::ofOptional(call[0].size() > 0 ? &call[0].parts().back() : nullptr);
  });
  declare.global("optional.unwrap", {list}, unwrap);
  declare.member("unwrapOpt", {list}, unwrap);
}

}  // namespace preroll::cel
