#pragma once

#include <vector>

#include "appliers/request/managed_fields.h"
#include "validate/validate.h"

// The three-way merge of what an applier owns, what the cluster holds and what the manifest wants.
namespace preroll::appliers {

/// An item of a manifest that client-side apply does not store, because it shares its merge key with another.
struct LostItem {
  enum class How {
    added,    ///< It is merged into its namesake.
    changed,  ///< The change goes to its namesake.
    deleted,  ///< Its namesake is being removed, and takes it along.
  };
  Field item;
  std::string_view mergeKey;
  How how;
};

/// What goes to the server, and what went wrong in making it.
struct Request : validate::Request {
  std::vector<LostItem> lost = {};
  std::vector<Conflict> conflicts = {};
};

/// A request to merge `step.after` into `step.before`, by the step's method. Its trees live in `arena`.
Request mergeRequest(const Step& step, const api::Server& server, Arena& arena);

/// Whether `part` says nothing that `whole` does not. Lists must be of one length.
bool isWithin(const Field& part, const Field& whole);

}  // namespace preroll::appliers
