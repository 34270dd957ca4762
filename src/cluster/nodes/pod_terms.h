#pragma once

#include "cluster/surroundings.h"

// Which pods a term of pod affinity, or a spread constraint, is about.
namespace preroll::cluster {

struct LabelledPod {
  std::string_view ns;
  Field labels;
};

/// Whether the term's `labelSelector`, `matchLabelKeys` and `mismatchLabelKeys` select the other labels. `own` are
/// those of the pod that has the term.
bool selectsLabels(const Field& term, const Field& own, const Field& other);

/// The same for a spread constraint, which counts no pod if it has nothing to select by.
bool countsForSpread(const Field& constraint, const Field& own, const Field& other);

/// The same for a term of pod affinity or anti-affinity, with its namespaces.
bool selectsPod(const Field& term, const LabelledPod& own, const LabelledPod& other, const Surroundings& surroundings);

/// A pod template's labels, with those by which its controller tells the revisions apart.
Node labelsOfRevision(const Field& podTemplate, std::string_view workloadKind, std::size_t revision, Arena& arena);

}  // namespace preroll::cluster
