#include "report/changes.h"

#include <algorithm>
#include <array>
#include <set>

#include "report/escape.h"
#include "report/terminal.h"

namespace preroll::report {
namespace {

using plan::ObjectAction;

constexpr std::size_t shownValueBytes = 100;
constexpr std::size_t shownFields = 3;
constexpr std::size_t shownNames = 8;

/// The part of a long value from a little before the byte `differs`.
std::string shownValue(const std::optional<std::string>& value, std::size_t differs, const Style& style) {
  if (!value) return "(none)";
  if (value->empty()) return "\"\"";
  if (value->size() <= shownValueBytes || style.allSteps) return *value;
  constexpr std::size_t lead = 30;
  std::size_t start = differs + lead > shownValueBytes ? differs - lead : 0;
  std::size_t end = std::min(start + shownValueBytes, value->size());
  start = characterStart(*value, start);
  end = characterStart(*value, end);
  return (start > 0 ? "…" : "") + value->substr(start, end - start) + (end < value->size() ? "…" : "");
}

/// The lines of a text that another lacks, without their indentation.
std::optional<std::string> linesOnlyIn(std::string_view text, std::string_view other) {
  const std::vector<std::string_view> others = split(other, '\n');
  std::multiset<std::string_view> known(others.begin(), others.end());
  std::optional<std::string> lines;
  for (const std::string_view line : split(text, '\n')) {
    if (known.extract(line).empty()) (lines ? lines->append("\n") : lines.emplace()).append(trimmed(line));
  }
  return lines;
}

std::string differenceIn(const plan::Cause& cause, const Style& style) {
  std::optional<std::string> from = cause.from;
  std::optional<std::string> to = cause.to;
  std::string_view part;
  if (from && to && std::max(from->size(), to->size()) > shownValueBytes && contains(*from, "\n") && !style.allSteps) {
    auto lines = std::pair(linesOnlyIn(*from, *to), linesOnlyIn(*to, *from));
    // Otherwise only the order or the indentation differs.
    if (lines.first != lines.second) {
      std::tie(from, to) = std::move(lines);
      part = "lines ";
    }
  }
  const std::size_t differs =
      from && to ? static_cast<std::size_t>(std::ranges::mismatch(*from, *to).in1 - from->begin()) : 0;
  // Of a long image or path, the folders that both sides share say nothing.
  constexpr std::size_t longPrefix = 30;
  if (const std::size_t slash = from && to ? from->rfind('/', differs) : std::string::npos;
      slash < differs && slash >= longPrefix && !style.allSteps)
    return fmt::format("{}…{} → …{}", part, shownValue(from->substr(slash), differs - slash, style),
                       shownValue(to->substr(slash), differs - slash, style));
  return fmt::format("{}{} → {}", part, shownValue(from, differs, style), shownValue(to, differs, style));
}

std::string_view colourOf(ObjectAction action) {
  if (action == ObjectAction::remove || action == ObjectAction::replace) return "1;31";
  return action == ObjectAction::create ? "1;32" : "1;33";
}

bool hasSeveralTargets(const Report& report) {
  const auto isElsewhere = [&](const plan::ObjectChange& change) {
    return change.target != report.changes->front().target;
  };
  return report.changes && (report.leftOut > 0 || std::ranges::any_of(*report.changes, isElsewhere));
}

std::string lineOf(const ChangeEntry& changes, const std::string& subject, const Style& style) {
  const ObjectAction action = changes.front()->action;
  const std::string detail = detailOf(changes, style);
  return fmt::format("{} {}{}{}\n", painted(fmt::format("{:<8}", nameOf(action)), colourOf(action), style),
                     printable(subject), detail.empty() ? "" : ": ", printable(detail));
}

}  // namespace

std::string_view nameOf(ObjectAction action) {
  constexpr std::array<std::string_view, 5> names = {"create", "update", "replace", "delete", "orphan"};
  return names[static_cast<std::size_t>(action)];
}

std::string causeAsText(std::span<const plan::Cause* const> alike, const Style& style) {
  const plan::Cause& cause = *alike.front();
  const std::string label = cutShort(cause.label, 2 * shownValueBytes).append(style.afterField);
  if (!cause.from && !cause.to) return label + (cause.isVolatile ? "(made anew on each render)" : "(not shown)");
  const std::string first = differenceIn(cause, style);
  std::set<std::string> values = {first};
  for (const plan::Cause* other : alike.subspan(1)) values.insert(differenceIn(*other, style));
  return fmt::format("{}{}{}", label, first,
                     values.size() > 1 ? ", or " + counted(std::ssize(values) - 1, "other value") : "");
}

std::string detailOf(const ChangeEntry& changes, const Style& style) {
  const plan::ObjectChange& change = *changes.front();
  std::vector<std::vector<const plan::Cause*>> fields(change.fields.size());
  for (const plan::ObjectChange* each : changes) {
    for (std::size_t at = 0; at < fields.size(); ++at) fields[at].push_back(&each->fields[at]);
  }
  // A chart's version is in the labels of every object, and would crowd out what matters.
  std::ranges::stable_partition(fields,
                                [](const auto& alike) { return !alike.front()->field.isWithin("metadata"_path); });

  const std::size_t shown = style.allSteps ? fields.size() : std::min(fields.size(), shownFields);
  std::string text;
  for (std::size_t at = 0; at < shown; ++at) text += (at > 0 ? "; " : "") + causeAsText(fields[at], style);
  if (shown < fields.size()) text += fmt::format("; and {} more", fields.size() - shown);
  return text + (text.empty() || change.meaning.empty() ? "" : ". ") + change.meaning;
}

std::string changesAsText(const Report& report, const Style& style) {
  const bool namesTargets = hasSeveralTargets(report);
  std::vector<std::pair<std::string, std::string>> sections;
  std::map<std::string, std::size_t> byHeading;
  for (const ChangeEntry& entry : changeEntries(report)) {
    const std::vector<ChangeEntry> parts = byObject(entry);
    for (const ChangeEntry& changes :
         parts.size() <= fewObjects || style.allSteps ? std::span(parts) : std::span(&entry, 1)) {
      const Subjects subjects = subjectsOf(changes);
      const std::string place = subjects.targets.size() == 1 ? subjects.targets.front() : placesOf(subjects);
      const std::string heading = fmt::format("Changes{}, under {}", namesTargets ? " in " + printable(place) : "",
                                              name(changes.front()->applier));
      const auto [section, isFirst] = byHeading.try_emplace(heading, sections.size());
      if (isFirst) sections.emplace_back(heading, "");
      const std::string names = subjects.names.size() > 1 ? " (" + listedBriefly(subjects.names, shownNames) + ')' : "";
      sections[section->second].second += "  " + lineOf(changes, nounOf(subjects) + names, style);
    }
  }
  std::string text;
  for (const auto& [heading, lines] : sections)
    text += (text.empty() ? "" : "\n") + painted(heading, bold, style) + '\n' + lines;
  return text;
}

std::string changesInBrief(const Report& report, const Style& style) {
  const bool namesTargets = hasSeveralTargets(report);
  std::string text;
  for (const ChangeEntry& entry : changeEntries(report)) {
    for (const ChangeEntry& changes : byObject(entry))
      text += lineOf(changes, namesTargets ? titleOf(subjectsOf(changes)) : nounOf(subjectsOf(changes)), style);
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
