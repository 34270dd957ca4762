#pragma once

#include <span>

#include "api/schema.h"
#include "manifest/findings.h"

// The findings that built-in kinds and custom resources share.
namespace preroll::validate {

/// What a message calls a value: its key, or "an item of args".
std::string subjectOf(const Node& value, const Findings& findings);

/// A scalar as a message shows it, or "the value" where it could be a Secret's.
std::string shownValue(const Node& value, const Findings& findings);

void reportWrongType(const Node& value, api::Form wanted, Findings& findings);

/// Reports `member` of `parent` as a slip for one of `known`, if it looks like one.
bool reportMisspelling(const Node& parent, const Node& member, std::span<const std::string_view> known,
                       Findings& findings);

/// Reports `member` as unknown, and lists the first few fields that are known.
void reportUnknown(const Node& member, std::span<const std::string_view> known, Findings& findings);

}  // namespace preroll::validate
