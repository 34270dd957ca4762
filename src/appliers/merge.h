#pragma once

#include "appliers/applier.h"

namespace preroll::appliers {

// The three-way merge of what an applier owns, what the cluster holds and what the manifest wants.

/// What the applier knows to be its own in an existing object, and so removes when a manifest drops it.
using FindOwned = Node (*)(const Object& existing, Arena& arena);

/// The manifest that was applied last: an old manifest itself, or a live object's annotation. In a live object that
/// does not say, that is nothing, as it is for kubectl.
Node lastAppliedManifest(const Object& existing, Arena& arena);

/// A request to create `pair.after`, or to merge it into `pair.before` by the rules of the server's apply mode.
Request mergeRequest(const Pair& pair, const api::Server& server, Arena& arena, FindOwned findOwned);

/// Whether `part` says nothing that `whole` does not.
bool isWithin(const Field& part, const Field& whole);

}  // namespace preroll::appliers
