#include "engine/unknowns.h"

#include <algorithm>

#include "api/stored.h"
#include "manifest/findings.h"
#include "support/format.h"

namespace preroll::engine {
namespace {

const Unknown* counterpartIn(const Target& side, const Unknown& unknown) {
  if (!side.delivery) return nullptr;
  const auto found = std::ranges::find(side.delivery->unknowns, unknown.key, &Unknown::key);
  return found != side.delivery->unknowns.end() ? &*found : nullptr;
}

bool hasInput(const Unknown& unknown, const Input& input) {
  return std::ranges::any_of(unknown.inputs,
                             [&](const Input& own) { return own.label == input.label && own.digest == input.digest; });
}

bool haveSameInputs(const Unknown& one, const Unknown& other) {
  return std::ranges::all_of(one.inputs, [&](const Input& input) { return hasInput(other, input); }) &&
         std::ranges::all_of(other.inputs, [&](const Input& input) { return hasInput(one, input); });
}

/// The first place that differs among the new inputs; nothing if they only lack something.
std::optional<Location> placeOfChange(const Unknown& now, const Unknown& then) {
  const auto input = std::ranges::find_if(now.inputs, [&](const Input& one) { return !hasInput(then, one); });
  if (input == now.inputs.end()) return std::nullopt;
  if (input->object.root == nullptr) return Location{.file = input->label};
  Field field = input->field;
  if (const auto old = std::ranges::find(then.inputs, input->label, &Input::label); old != then.inputs.end()) {
    const auto differences = api::differences(old->field, field, {}, api::Quantities::byText);
    if (!differences.empty() && differences.front().after.nearest() != nullptr) field = differences.front().after;
  }
  Location location = input->object.locate(field);
  location.excerpt = {};
  return location;
}

void reportUnknown(const TargetChange& change, std::string message, const Unknown& unknown,
                   std::optional<Location> place, const config::Settings& settings, Diagnostics& diagnostics) {
  const Target& target = change.current();
  const Object& object = target.delivery->object;
  Findings(object, diagnostics)
      .report(RuleId::unplannedChange, object["metadata"]["name"], std::move(message),
              unknown.help.empty() ? "plan against the cluster with --live" : unknown.help);
  Diagnostic& finding = diagnostics.back();
  if (place) finding.location = std::move(*place);
  if (settings.gatesOf(target.declared).any()) finding.severity = Severity::error;
  finding.field = {};
  finding.target = target.delivery->root;
  finding.declared = target.declared;
  finding.applier = target.applier.resolved();
}

void reportUnknownsOf(const TargetChange& change, const config::Settings& settings, Diagnostics& diagnostics) {
  const std::string name = change.current().delivery->object.objectName().text();
  if (change.current().delivery->isSuspended) return;
  for (const Unknown& now :
       change.after.delivery ? std::span(change.after.delivery->unknowns) : std::span<const Unknown>()) {
    const Unknown* then = counterpartIn(change.before, now);
    if (then != nullptr ? haveSameInputs(now, *then) && !now.isFault == !then->isFault
                        : now.reach == Unknown::Reach::value)
      continue;
    // A failure tells of it already, but a gate has still not been judged.
    if (now.isFault && !settings.gatesOf(change.after.declared).any()) return;
    const bool isNew = !change.before.delivery && change.before.complete && !settings.live;
    return reportUnknown(change,
                         fmt::format("{} {} and could not be planned, because {}", name,
                                     isNew           ? "is new"
                                     : settings.live ? "may change"
                                                     : "changes",
                                     now.reason),
                         now, then != nullptr ? placeOfChange(now, *then) : std::nullopt, settings, diagnostics);
  }
  for (const Unknown& then :
       change.before.delivery ? std::span(change.before.delivery->unknowns) : std::span<const Unknown>()) {
    if (then.reach == Unknown::Reach::value || counterpartIn(change.after, then) != nullptr) continue;
    if (change.after.isGone && !change.after.isDeleted) continue;
    return reportUnknown(
        change,
        change.after.isGone
            ? fmt::format("{} is deleted with objects that could not be listed, because {}", name, then.reason)
            : fmt::format("{} could not be planned, because on the old side {}", name, then.reason),
        then, std::nullopt, settings, diagnostics);
  }
}

}  // namespace

void reportUnknowns(const config::Settings& settings, Sides& sides) {
  for (const TargetChange& change : sides.changes) {
    if (change.current().delivery) reportUnknownsOf(change, settings, sides.diagnostics);
  }
  std::map<std::string_view, std::size_t> former;
  for (const auto& [file, digest] : sides.before.unapplied) former.emplace(sides.before.relative(file), digest);
  for (const auto& [file, digest] : sides.before.hasRoots ? sides.after.unapplied : decltype(sides.after.unapplied)()) {
    const std::string_view own = sides.after.relative(file);
    const auto old = former.find(own);
    if (old != former.end() ? old->second == digest : sides.before.reached.contains(std::string(own))) continue;
    sides.diagnostics.push_back(
        diagnose(RuleId::unappliedFile, {.file = file},
                 fmt::format("this file {}, and nothing applies it", old != former.end() ? "has changed" : "is new"),
                 "list it in a kustomization that a root reaches, or declare it as a target"));
  }
}

}  // namespace preroll::engine
