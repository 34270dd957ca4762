#pragma once

#include <span>
#include <vector>

#include "appliers/step.h"
#include "cluster/view.h"
#include "validate/custom_schemas.h"

namespace preroll::engine {

inline constexpr std::size_t requestsPerTask = 128;

/// The server's answers to the requests that apply one target. Each vector has a place for each of its new objects.
struct Answers {
  std::vector<Object> stored;
  std::vector<Diagnostics> findings;
  std::vector<cluster::Entry> entries;  ///< They point into `stored`.
  std::vector<Arena> arenas;            ///< One for each task of steps.
};

/// The entries of the old side. Those that are gone say what becomes of them.
std::vector<cluster::Entry> oldEntries(const Target& before, std::span<const appliers::Step> steps);

/// `before` is the view of the old side that `steps` point into.
Answers sendRequests(const Target& after, const cluster::View& before, std::span<const appliers::Step> steps,
                     const api::Server& server, const validate::CustomSchemas& schemas);

/// For a command that applies nothing: each object stands as it was read.
Answers leaveUnasked(const Target& after, const cluster::View& before, std::span<const appliers::Step> steps);

}  // namespace preroll::engine
