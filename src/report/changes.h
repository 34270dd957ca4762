#pragma once

#include <span>
#include <string>

#include "plan/object_change.h"
#include "report/entries.h"
#include "report/json_writer.h"
#include "report/report.h"

// The list of changes, and the fields that it shares with a plan's causes.
namespace preroll::report {

/// As JSON spells it.
std::string_view nameOf(plan::ObjectAction action);

/// "containers[web].image  web:1 → web:2", for one field of objects that change alike. Of long values, the part that
/// differs stays. Not escaped.
std::string causeAsText(std::span<const plan::Cause* const> alike, const Style& style);

/// The first few fields of a change, and its meaning. Not escaped.
std::string detailOf(const ChangeEntry& changes, const Style& style);

/// A line for each entry, under a heading; empty if there is none.
std::string changesAsText(const Report& report, const Style& style);

/// A line for each object, whichever clusters it is in.
std::string changesInBrief(const Report& report, const Style& style);

/// Writes the fields as the array `key`.
void writeCauses(JsonWriter& json, std::string_view key, std::span<const plan::Cause> causes);

/// Writes the members that say which object this is, where it stands and who applies it.
void writeSubject(JsonWriter& json, const std::string& target, ApplierName applier, const Location& location,
                  const ObjectName& object);

/// Writes one change as an item of an array.
void writeChange(JsonWriter& json, const plan::ObjectChange& change);

}  // namespace preroll::report
