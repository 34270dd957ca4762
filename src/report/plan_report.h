#pragma once

#include <map>
#include <span>
#include <string>

#include "plan/plan.h"
#include "report/entries.h"
#include "report/json_writer.h"
#include "report/report.h"

namespace preroll::report {

/// The plans of a `plan` or `simulate` run as text: what changes in full, and the rest summed up.
std::string plansAsText(const Report& report, const Style& style);

/// "11 other workloads are unchanged.", with its line end; empty if none is.
std::string unchangedAsText(const Report& report);

/// A line for each of the first few causes, with where it is written if that is asked for. Not escaped.
std::vector<std::string> causesAsText(const PlanEntry& plans, const Style& style, bool withPlaces = true);

/// The steps that a report has printed, each with whose they were.
using StepsShown = std::map<std::string, std::string>;

/// What follows the verdict of an entry: its causes, its time and so on, and then its steps unless they are shown.
std::string detailsAsText(const PlanEntry& plans, const Style& style, StepsShown& shown);

/// The worst that a plan does to a workload that runs.
enum class Harm { none, refusal, stall, possibleStall, outage, deletion };

Harm harmOf(const plan::Plan& plan);

/// Writes one plan as an item of an array.
void writePlan(JsonWriter& json, const plan::Plan& plan);

/// Writes the member "capacity".
void writeCapacity(JsonWriter& json, const plan::Capacity& capacity);

/// For the whole change, in which every workload's peak may come at the same moment.
plan::Capacity totalCapacity(std::span<const plan::Plan> plans);

/// Whether there is nothing to say of it but that.
bool isUnchanged(const plan::Plan& plan);

/// "Replaces all 4 pods. At least 3 stay available; at most 5 run at once." Not escaped.
std::string verdictOf(const plan::Plan& plan);

/// The table of steps with its availability chart, folded unless the style says otherwise.
std::string stepsAsText(const plan::Plan& plan, const Style& style);

/// Each finishes "It assumes that ...".
std::vector<std::string> assumptionsOf(const plan::Plan& plan);

/// What Flux does if an upgrade's pods are not ready in time; empty for a plan that is no such upgrade.
std::string remediationOf(const plan::Plan& plan);

}  // namespace preroll::report
