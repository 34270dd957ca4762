#include "cel/syntax/macros.h"

#include <algorithm>

#include "support/format.h"

namespace preroll::cel {
namespace {

struct Macro {
  std::string_view name;
  Operator op;
  std::size_t variables;
  std::size_t bodies;  ///< Two if it has a filter.
  int since = 0;
};

constexpr Macro macros[] = {{"all", Operator::all, 1, 1},
                            {"exists", Operator::exists, 1, 1},
                            {"exists_one", Operator::existsOne, 1, 1},
                            {"filter", Operator::filter, 1, 1},
                            {"map", Operator::transformList, 1, 1},
                            {"map", Operator::transformList, 1, 2},
                            {"optMap", Operator::optionalMap, 1, 1},
                            {"optFlatMap", Operator::optionalFlatMap, 1, 1},
                            {"or", Operator::optionalOr, 0, 1},
                            {"orValue", Operator::optionalOrValue, 0, 1},
                            {"all", Operator::all, 2, 1, 32},
                            {"exists", Operator::exists, 2, 1, 32},
                            {"exists_one", Operator::existsOne, 2, 1, 32},
                            {"existsOne", Operator::existsOne, 2, 1, 32},
                            {"transformList", Operator::transformList, 2, 1, 32},
                            {"transformList", Operator::transformList, 2, 2, 32},
                            {"transformMap", Operator::transformMap, 2, 1, 32},
                            {"transformMap", Operator::transformMap, 2, 2, 32},
                            {"transformMapEntry", Operator::transformMapEntry, 2, 1, 32},
                            {"transformMapEntry", Operator::transformMapEntry, 2, 2, 32},
                            {"sortBy", Operator::sortBy, 1, 1, 34}};

void expandHas(Expression& call) {
  Expression selection = std::move(call.operands.front());
  if (selection.op != Operator::select || selection.isOptional)
    throw Fault{selection.offset, "has() takes a field, as in has(self.name)"};
  selection.op = Operator::has;
  call = std::move(selection);
}

}  // namespace

bool expandMacro(Expression& call, bool isMember) {
  std::vector<Expression>& operands = call.operands;
  if (!isMember) {
    if (call.name != "has" || operands.size() != 1) return false;
    expandHas(call);
    return true;
  }
  const auto* macro = std::ranges::find_if(macros, [&](const Macro& one) {
    return one.name == call.name && operands.size() == 1 + one.variables + one.bodies;
  });
  if (macro == std::end(macros)) return false;
  for (std::size_t count = 0; count < macro->variables; ++count) {
    const Expression& variable = operands[1];
    if (variable.op != Operator::identifier || std::ranges::count(call.variables, variable.name) > 0)
      throw Fault{variable.offset, fmt::format("{}() needs a name of its own for a variable here", call.name)};
    call.variables.push_back(variable.name);
    operands.erase(operands.begin() + 1);
  }
  call.op = macro->op;
  call.since = macro->since;
  return true;
}

}  // namespace preroll::cel
