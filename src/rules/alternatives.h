#pragma once

#include "cluster/view.h"

// Plain files that lie together need not be applied together.
namespace preroll::rules {

/// Whether two files are named as variants of which one is applied, such as web-cpu.yaml and web-gpu.yaml, or as
/// a part and a bundle of all parts.
bool areVariants(const Source& first, const Source& second);

/// Of the definitions of an object, of which `last` is the last, the one in the folder of `user` if there is one.
const cluster::Entry* definitionFor(const cluster::Entry& user, const cluster::Entry* last);

/// Whether a fault between two objects is one that a cluster will see.
bool areAppliedTogether(const cluster::Entry& first, const cluster::Entry& second, const cluster::View& view);

}  // namespace preroll::rules
