#pragma once

#include <initializer_list>

#include "manifest/field.h"

// How Helm and Argo CD read the values of a hook's annotations.
namespace preroll::appliers {

/// Whether an annotation that lists words between commas has one of these, in any case.
bool listsAny(const Field& annotation, std::initializer_list<std::string_view> words);

/// An annotation's whole number. Anything else counts as 0.
std::int32_t weightIn(const Field& annotation);

}  // namespace preroll::appliers
