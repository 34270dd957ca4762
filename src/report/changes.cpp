#include "report/changes.h"

#include <algorithm>
#include <array>

#include "report/escape.h"
#include "report/terminal.h"

namespace preroll::report {
namespace {

using plan::ObjectAction;

constexpr std::size_t shownValueBytes = 100;
constexpr std::size_t shownFields = 3;

/// The part of a long value from a little before the byte `differs`.
std::string shownValue(const std::optional<std::string>& value, std::size_t differs, const Style& style) {
  if (!value) return "(none)";
  if (value->empty()) return "\"\"";
  if (value->size() <= shownValueBytes || style.allSteps) return *value;
  constexpr std::size_t lead = 30;
  std::size_t start = differs + lead > shownValueBytes ? differs - lead : 0;
  std::size_t end = std::min(start + shownValueBytes, value->size());
  while (start > 0 && isContinuationByte((*value)[start])) --start;
  while (end > start && isContinuationByte((*value)[end])) --end;
  return (start > 0 ? "…" : "") + value->substr(start, end - start) + (end < value->size() ? "…" : "");
}

std::string_view colourOf(ObjectAction action) {
  if (action == ObjectAction::remove || action == ObjectAction::replace) return "1;31";
  return action == ObjectAction::create ? "1;32" : "1;33";
}

}  // namespace

std::string_view nameOf(ObjectAction action) {
  constexpr std::array<std::string_view, 5> names = {"create", "update", "replace", "delete", "orphan"};
  return names[static_cast<std::size_t>(action)];
}

std::string causeAsText(const plan::Cause& cause, const Style& style) {
  if (!cause.from && !cause.to)
    return cause.label + (cause.isVolatile ? "  (made anew on each render)" : "  (not shown)");
  const std::size_t differs =
      cause.from && cause.to
          ? static_cast<std::size_t>(std::ranges::mismatch(*cause.from, *cause.to).in1 - cause.from->begin())
          : 0;
  return fmt::format("{}  {} → {}", cause.label, shownValue(cause.from, differs, style),
                     shownValue(cause.to, differs, style));
}

std::string detailOf(const plan::ObjectChange& change, const Style& style) {
  // A chart's version is in the labels of every object, and would crowd out what matters.
  std::vector<const plan::Cause*> fields;
  fields.reserve(change.fields.size());
  for (const plan::Cause& field : change.fields) fields.push_back(&field);
  std::ranges::stable_partition(fields,
                                [](const plan::Cause* field) { return !field->field.isWithin("metadata"_path); });

  const std::size_t shown = style.allSteps ? fields.size() : std::min(fields.size(), shownFields);
  std::string text;
  for (std::size_t at = 0; at < shown; ++at) text += (at > 0 ? "; " : "") + causeAsText(*fields[at], style);
  if (shown < fields.size()) text += fmt::format("; and {} more", fields.size() - shown);
  return text + (text.empty() || change.meaning.empty() ? "" : ". ") + change.meaning;
}

std::string changesAsText(const Report& report, const Style& style) {
  if (!report.changes) return "";
  const auto& changes = *report.changes;
  const bool severalTargets =
      std::ranges::any_of(changes, [&](const auto& change) { return change.target != changes.front().target; });
  std::string text;
  const plan::ObjectChange* last = nullptr;
  for (const plan::ObjectChange& change : changes) {
    if (last == nullptr || last->target != change.target || last->applier != change.applier) {
      const std::string heading = fmt::format(
          "Changes{}, under {}", severalTargets ? " in " + printable(change.target) : "", name(change.applier));
      text += (last != nullptr ? "\n" : "") + painted(heading, bold, style) + '\n';
    }
    const std::string detail = detailOf(change, style);
    text += fmt::format("  {} {}{}{}\n",
                        painted(fmt::format("{:<8}", nameOf(change.action)), colourOf(change.action), style),
                        printable(change.object.text()), detail.empty() ? "" : ": ", printable(detail));
    last = &change;
  }
  return text;
}

void writeCauses(JsonWriter& json, std::string_view key, std::span<const plan::Cause> causes) {
  json.array(key, [&] {
    for (const plan::Cause& cause : causes) {
      json.object("", [&] {
        json.string("field", cause.field.text());
        if (cause.location) json.string("file", cause.location->file);
        if (cause.location && cause.location->position.line > 0) json.number("line", cause.location->position.line);
        if (cause.from) json.string("from", *cause.from);
        if (cause.to) json.string("to", *cause.to);
        if (cause.isVolatile) json.boolean("madeAnew", true);
      });
    }
  });
}

void writeSubject(JsonWriter& json, const std::string& target, ApplierName applier, const Location& location,
                  const ObjectName& object) {
  json.string("target", target);
  json.string("applier", name(applier));
  json.string("file", location.file);
  if (location.position.line > 0) json.number("line", location.position.line);
  json.string("kind", object.kind);
  json.string("namespace", object.ns);
  json.string("name", object.name);
}

void writeChange(JsonWriter& json, const plan::ObjectChange& change) {
  Location location = change.location;
  location.position.line = std::max(1U, location.position.line);
  json.object("", [&] {
    writeSubject(json, change.target, change.applier, location, change.object);
    json.string("action", nameOf(change.action));
    writeCauses(json, "fields", change.fields);
    if (!change.meaning.empty()) json.string("meaning", change.meaning);
  });
}

}  // namespace preroll::report
