#include "plan/causes.h"

namespace preroll::plan {
namespace {

std::optional<std::string> textOf(const Field& value) {
  if (!value) return std::nullopt;
  return value.node()->isScalar() ? value.node()->canonicalText() : toJson(*value.node());
}

bool isVolatile(const api::Difference& difference, const cluster::Entry& entry) {
  if (entry.otherRender == nullptr || !difference.before || !difference.after) return false;
  const Field now = entry.written(difference.after);
  const Field other = fieldAt(*entry.otherRender->root, pathOf(*entry.manifest->root, now));
  return now && other && !sameValue(*now.node(), *other.node());
}

}  // namespace

std::vector<Cause> causesOf(std::vector<api::Difference> differences, const cluster::Entry& entry) {
  std::vector<Cause> causes;
  causes.reserve(differences.size());
  for (api::Difference& found : differences) {
    Cause& cause = causes.emplace_back(
        Cause{.field = std::move(found.path), .label = found.label.text(), .isVolatile = isVolatile(found, entry)});
    if (cause.isVolatile) continue;
    cause.from = textOf(found.before);
    cause.to = textOf(found.after);
  }
  return causes;
}

Location locationOf(const Object& manifest) {
  Location location = manifest.source->sourceMap ? manifest.locate(*manifest.root)
                                                 : Location{manifest.source->name(), manifest.root->position(), {}};
  location.excerpt = {};
  return location;
}

}  // namespace preroll::plan
