#pragma once

#include "manifest/field.h"

namespace preroll::api {

/// What becomes of a label whose value is null: client-side apply drops it, and the server reads it as "".
enum class NullLabels { dropped, empty };

/// Whether a label selector (`matchLabels` and `matchExpressions`) selects a map of labels. An empty selector selects
/// everything; an absent or malformed one, nothing.
bool selects(const Field& selector, const Field& labels);

/// The same for one item of `matchExpressions`.
bool satisfies(const Field& expression, const Field& labels, NullLabels nulls = NullLabels::dropped);

/// The same for a plain map, as Services and ReplicationControllers have.
bool hasLabels(const Field& wanted, const Field& labels);

}  // namespace preroll::api
