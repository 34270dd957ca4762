#include "api/snapshot.h"

#include <utility>

#include "support/failure.h"
#include "support/format.h"
#include "support/text.h"

namespace preroll::api {
namespace {

/// The string that follows `prefix` at the start of the line, which loses both.
std::optional<std::string_view> takeAfter(std::string_view& line, std::string_view prefix) {
  if (!line.starts_with(prefix)) return std::nullopt;
  const std::string_view value = line.substr(prefix.size(), line.find('"', prefix.size()) - prefix.size());
  line.remove_prefix(prefix.size() + value.size());
  return value;
}

}  // namespace

bool isSnapshot(const Field& document) {
  return GroupKind{groupOf(document["apiVersion"].string()), document["kind"].string()} == snapshotKind;
}

void requireReadable(const Manifest& file) {
  const auto error = std::ranges::find(file.diagnostics, Severity::error, &Diagnostic::severity);
  if (error != file.diagnostics.end())
    throw Failure(
        fmt::format("--cluster {}:{}: {}", file.source->name(), error->location.position.line, error->message));
}

std::unique_ptr<Snapshot> Snapshot::open(const std::string& name, std::string& text) {
  if (!text.starts_with(fmt::format(R"({{"apiVersion":"{}/v1","kind":"{}",)", snapshotKind.group, snapshotKind.kind)))
    return nullptr;
  auto snapshot = std::make_unique<Snapshot>();
  snapshot->text_.swap(text);
  const std::vector<std::string_view> lines = split(trimmed(snapshot->text_), '\n');
  snapshot->header_ = parseDocuments(name, fmt::format("{}]}}", trimmed(lines.front())));
  bool isAsPrinted = !snapshot->header_.broken && lines.back() == "]}";
  for (std::size_t at = 1; isAsPrinted && at + 1 < lines.size(); ++at)
    isAsPrinted = snapshot->addLine({at + 1, trimmed(lines[at])});
  if (isAsPrinted) return snapshot;
  snapshot->text_.swap(text);
  return nullptr;
}

bool Snapshot::addLine(Line line) {
  if (line.text.ends_with(',')) line.text.remove_suffix(1);
  std::string_view rest = line.text;
  const auto apiVersion = takeAfter(rest, R"({"apiVersion":")");
  const auto kind = takeAfter(rest, R"(","kind":")");
  const auto name = takeAfter(rest, R"(","metadata":{"name":")");
  if (!apiVersion || !kind || !name) return false;
  const Object item{.apiVersion = *apiVersion,
                    .group = groupOf(*apiVersion),
                    .kind = *kind,
                    .ns = takeAfter(rest, R"(","namespace":")").value_or(""),
                    .name = *name};
  // Only a namespaced item has a namespace, so no table need be asked.
  sections_[{GroupKind::of(item), item.ns.empty() ? Shelf::of(item) : Shelf(item.ns)}].lines.push_back(line);
  return true;
}

bool Snapshot::has(GroupKind kind) const {
  const auto first = sections_.lower_bound({kind, Shelf()});
  return first != sections_.end() && first->first.first == kind;
}

std::vector<const Object*> Snapshot::find(GroupKind kind, std::optional<Shelf> shelf) const {
  const std::scoped_lock held(lock_);
  std::vector<const Object*> found;
  for (auto at = sections_.lower_bound({kind, shelf.value_or(Shelf())}); at != sections_.end(); ++at) {
    if (at->first.first != kind || (shelf && at->first.second != *shelf)) break;
    Section& section = at->second;
    if (!section.parsed.source) {
      // Blank lines stand for others in between, so that findings name the right ones.
      std::string text;
      const auto firstLine = static_cast<std::uint32_t>(section.lines.front().number);
      std::size_t number = firstLine;
      for (const Line& line : section.lines)
        text.append(line.number - std::exchange(number, line.number), '\n').append(line.text);
      section.parsed = parseManifest(header_.source->name(), std::move(text), firstLine);
    }
    requireReadable(section.parsed);
    for (const Object& object : section.parsed.objects) found.push_back(&object);
  }
  return found;
}

}  // namespace preroll::api
