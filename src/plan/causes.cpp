#include "plan/causes.h"

namespace preroll::plan {
namespace {

/// Tracing is slow, and a new version of a chart may change thousands of fields.
constexpr std::size_t locatedCauses = 20;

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
    if (entry.handling.isDelivered && causes.size() <= locatedCauses) {
      cause.location = entry.manifest->locate(entry.written(found.after));
      cause.location->excerpt = {};
    }
    const bool isSecret = entry.manifest->usesSecret || (entry.before != nullptr && entry.before->manifest->usesSecret);
    if (cause.isVolatile || isSecret) continue;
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
