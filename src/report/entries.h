#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "report/report.h"

// A report for people tells once of things that are alike. Nothing here is escaped.
namespace preroll::report {

/// Workloads with the same cause and the same shape of plan. The first takes the longest.
using PlanEntry = std::vector<const plan::Plan*>;
/// Objects of one kind that change in the same way or, if they are many, in the same fields.
using ChangeEntry = std::vector<const plan::ObjectChange*>;
/// What one line of a source gives in several targets.
using FindingEntry = std::vector<const Diagnostic*>;

/// As many objects as read better one by one.
inline constexpr std::size_t fewObjects = 3;

/// As many clusters as a heading names.
inline constexpr std::size_t fewPlaces = 4;

/// Of the workloads that the change does something to. What goes worst comes first.
std::vector<PlanEntry> planEntries(const Report& report);

/// Of the changes that no plan tells in full.
std::vector<ChangeEntry> changeEntries(const Report& report);

/// The new findings, and after them the old ones if those are asked for.
std::vector<FindingEntry> findingEntries(const Report& report, const Style& style);

/// New ones first, and errors before warnings.
std::vector<const Diagnostic*> byUrgency(const Diagnostics& diagnostics);

/// The objects of an entry, which are all of one kind.
struct Subjects {
  std::string kind;
  std::size_t count = 0;
  std::vector<std::string> names;     ///< Each once, with its namespace.
  std::vector<std::string> clusters;  ///< Each once. A target that is under no root stands for its own.
  std::vector<std::string> targets;
};

Subjects subjectsOf(const PlanEntry& plans);
Subjects subjectsOf(const ChangeEntry& changes);

/// Splits an entry, so that each part is one object in however many clusters.
template <typename Item>
std::vector<std::vector<const Item*>> byObject(const std::vector<const Item*>& entry) {
  std::map<std::string, std::vector<const Item*>> byName;
  for (const Item* item : entry) byName[item->object.text()].push_back(item);
  std::vector<std::vector<const Item*>> parts;
  parts.reserve(byName.size());
  for (auto& [name, part] : byName) parts.push_back(std::move(part));
  return parts;
}

/// "Deployment shop/web", or "12 Deployments".
std::string nounOf(const Subjects& subjects);
/// "prod and staging".
std::string placesOf(const Subjects& subjects);
/// "12 Deployments in prod and staging".
std::string titleOf(const Subjects& subjects);

/// "a, b and 3 more".
std::string listedBriefly(std::span<const std::string> items, std::size_t most);

/// "Deployment shop/web, in prod and 3 other targets"; empty for a lone finding about a file.
std::string subjectOf(const FindingEntry& findings);

/// A line that counts the findings which the old side has too; empty if there is none.
std::string oldFindingsOf(const Report& report, const Style& style);

}  // namespace preroll::report
