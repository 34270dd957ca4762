#pragma once

#include "validate/server/checker.h"

namespace preroll::validate::server {

/// The keys and values of one object's annotations, together.
inline constexpr std::size_t mostAnnotationBytes = std::size_t{256} << 10;

void checkLabels(Checker& check, const Field& labels);
void checkAnnotations(Checker& check, const Field& annotations);
/// `matchLabels` and `matchExpressions`; the selector may be absent.
void checkSelector(Checker& check, const Field& selector);
/// The `operator` and `values` of an expression that takes In, NotIn, Exists or DoesNotExist.
void checkSetOperator(Checker& check, const Field& expression);

bool hasEntries(const Checker& check, const Field& map);
/// That a template's labels include those of a plain selector, such as `matchLabels`.
void checkLabelsCover(Checker& check, const Field& wanted, const Field& labels);
/// That a label selector selects a template's labels.
void checkSelectorMatches(Checker& check, const Field& selector, const Field& labels);

}  // namespace preroll::validate::server
