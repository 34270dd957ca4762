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

std::vector<api::Difference> Update::changes(const FieldPath& path) const {
  auto found =
      api::differences(fieldAt(*before.root, path), fieldAt(*after.root, path), path, api::Quantities::byValue);
  if (found.size() > limits::findingsPerObject) found.resize(limits::findingsPerObject);
  return found;
}

void Update::refuse(const FieldPath& path, std::string message, std::string_view help) const {
  const Field field = written(path);
  if (!findings.isSuspect(field)) findings.report(RuleId::immutableField, field, std::move(message), std::string(help));
}

void Update::refuse(const api::Difference& change, std::string_view help) const {
  std::string what = !change.before ? "be added" : !change.after ? "be removed" : "change";
  if (change.before && change.after && !findings.object().nearSecret) {
    what += fmt::format(" from {} to {}", shown(change.before), shown(change.after));
  }
  refuse(change.path, fmt::format("{} cannot {} once the {} exists", change.path.text(), what, after.kind), help);
}

void Update::freeze(const FieldPath& path, std::string_view help) const {
  for (const api::Difference& change : changes(path)) refuse(change, help);
}

}  // namespace preroll::validate
