#pragma once

#include <span>
#include <vector>

#include "appliers/applier.h"
#include "cluster/view.h"

namespace preroll::engine {

/// The server's answers to the requests that apply one target. Each vector has a place for each of its new objects.
struct Admission {
  std::vector<Object> stored;
  std::vector<Diagnostics> findings;
  std::vector<cluster::Entry> entries;  ///< They point into `stored`.
  std::vector<Arena> arenas;
};

/// `before` is the view of the old side that `pairs` point into.
Admission admit(const Target& after, const cluster::View& before, std::span<const appliers::Pair> pairs,
                const appliers::Applier& applier, const api::Server& server, const validate::CustomSchemas& schemas);

/// For a command that applies nothing: each object stands as it was read.
Admission admitUnasked(const Target& after, const cluster::View& before, std::span<const appliers::Pair> pairs);

}  // namespace preroll::engine
