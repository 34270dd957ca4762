#include "cel/library/library.h"

#include <algorithm>
#include <tuple>

#include "cel/values/containers.h"

namespace preroll::cel {
namespace {

/// Only the server can ask its authorizer, so these never run: their target is unknown.
void declareAuthorizer(Declarations declare) {
  constexpr Function refuse = [](const Call&) { return noOverload(); };
  for (const char* name :
       {"path", "group", "resource", "subresource", "namespace", "name", "check", "fieldSelector", "labelSelector"})
    declare.member(name, {Kind::any, Kind::string}, refuse);
  for (const char* name : {"allowed", "reason", "errored", "error"}) declare.member(name, {Kind::any}, refuse);
  declare.member("serviceAccount", {Kind::any, Kind::string, Kind::string}, refuse);
}

auto keyOf(const Overload& overload) { return std::tuple(overload.name, overload.style, overload.parameters.size()); }

const std::vector<Overload>& allOverloads() {
  constexpr std::pair<Library*, int> libraries[] = {
      {declareConversions, 0},   {declareTimes, 0},       {declareOptionals, 0}, {declareStrings, 0},
      {declareRegex, 0},         {declareLists, 0},       {declareUrls, 0},      {declareQuantities, 0},
      {declareAuthorizer, 0},    {declareFormatting, 29}, {declareSets, 29},     {declareNetworks, 30},
      {declareNamedFormats, 31}, {declareSemver, 33},     {declareListTools, 34}};
  static const std::vector<Overload> all = [&] {
    std::vector<Overload> declared;
    for (const auto& [library, since] : libraries) library({declared, since});
    std::ranges::stable_sort(declared, {}, keyOf);
    return declared;
  }();
  return all;
}

}  // namespace

void Declarations::global(std::string_view name, Parameters parameters, Function function) {
  all_.push_back({name, Style::global, parameters, function, since_});
}

void Declarations::member(std::string_view name, Parameters parameters, Function function) {
  all_.push_back({name, Style::member, parameters, function, since_});
}

std::span<const Overload> overloadsOf(std::string_view name) {
  return std::ranges::equal_range(allOverloads(), name, {}, &Overload::name);
}

std::span<const Overload> overloadsOf(std::string_view name, Style style, std::size_t arguments) {
  return std::ranges::equal_range(allOverloads(), std::tuple(name, style, arguments), {}, keyOf);
}

Value dispatch(std::span<const Overload> overloads, std::span<Value> arguments, const re2::RE2* pattern,
               Evaluation& evaluation) {
  const auto fits = [](Kind parameter, const Value& argument) {
    return parameter == Kind::any || argument.is(parameter);
  };
  const auto chosen = std::ranges::find_if(
      overloads, [&](const Overload& one) { return std::ranges::equal(one.parameters, arguments, fits); });
  if (chosen == overloads.end()) return noOverload();
  for (std::size_t index = 0; index < arguments.size(); ++index) {
    Value& argument = arguments[index];
    if (argument.kind() >= Kind::string) evaluation.charge(argument.text().size() / 64);
    if (chosen->parameters[index] != Kind::list) continue;
    const std::vector<Value> items = itemsOf(argument, evaluation);
    if (const auto fault = std::ranges::find_if(items, &Value::isFault); fault != items.end()) return *fault;
    if (argument.node() != nullptr) argument = evaluation.list(items);
  }
  return chosen->function({arguments, evaluation, pattern});
}

}  // namespace preroll::cel
