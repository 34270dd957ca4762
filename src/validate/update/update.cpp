#include "validate/update/update.h"

#include "support/format.h"
#include "support/limits.h"
#include "support/text.h"

namespace preroll::validate {
namespace {

std::string shown(const Field& field) {
  if (field.type() == Type::string) return quote(field.string());
  const std::string json = toJson(*field.node());
  return json.size() <= 60 ? json : field.type() == Type::list ? "[…]" : "{…}";
}

}  // namespace

Field Update::fieldAt(const Node& root, std::string_view path) {
  Field field = root;
  while (!path.empty()) {
    const bool bracketed = path.front() == '[';
    if (bracketed || path.front() == '.') path.remove_prefix(1);
    const std::string_view step = path.substr(0, path.find_first_of(bracketed ? "]" : ".["));
    path.remove_prefix(std::min(path.size(), step.size() + (bracketed ? 1 : 0)));
    const auto index = bracketed && field.type() != Type::map ? parseInteger(step) : std::nullopt;
    if (!index) {
      field = field[step];
    } else if (static_cast<std::size_t>(*index) < field.items().size()) {
      field = field.items()[*index];
    } else {
      break;
    }
  }
  return field;
}

std::vector<api::Difference> Update::changes(std::string_view path) const {
  auto found =
      api::differences(fieldAt(*before.root, path), fieldAt(*after.root, path), path, api::Quantities::byValue);
  if (found.size() > limits::findingsPerObject) found.resize(limits::findingsPerObject);
  return found;
}

void Update::refuse(std::string_view path, std::string message, std::string_view help) const {
  const Field field = written(path);
  if (!findings.isSuspect(field)) findings.report("immutable-field", field, std::move(message), std::string(help));
}

void Update::refuse(const api::Difference& change, std::string_view help) const {
  std::string what = !change.before ? "be added" : !change.after ? "be removed" : "change";
  if (change.before && change.after && !findings.object().nearSecret) {
    what += fmt::format(" from {} to {}", shown(change.before), shown(change.after));
  }
  refuse(change.path, fmt::format("{} cannot {} once the {} exists", change.path, what, after.kind), help);
}

void Update::freeze(std::string_view path, std::string_view help) const {
  for (const api::Difference& change : changes(path)) refuse(change, help);
}

}  // namespace preroll::validate
