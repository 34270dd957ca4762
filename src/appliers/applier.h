#pragma once

#include <vector>

#include "appliers/pairing.h"
#include "validate/validate.h"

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

/// What goes to the server, and what the applier lost in making it.
struct Request : validate::Request {
  std::vector<LostItem> lost = {};
};

/// A program that brings manifests to a cluster. It decides what the server is asked, and in which order.
class Applier {
 public:
  virtual ~Applier() = default;

  /// The target's objects in the order in which it applies them, and then those that are gone.
  virtual std::vector<Pair> sequence(const TargetChange& change) const { return pairObjects(change); }

  /// The request for `pair.after`. Its trees live in `arena`.
  virtual Request request(const Pair& pair, const api::Server& server, Arena& arena) const = 0;

  /// Reports what goes wrong only because this applier makes the request.
  virtual void review(const Request& request, Findings& findings) const = 0;

  /// Makes the request for `pair.after`, whose findings these are, and has the server answer it.
  validate::Verdict apply(const Pair& pair, const api::Server& server, const validate::CustomSchemas& schemas,
                          Arena& arena, Findings& findings) const;
};

/// `kubectl apply`.
const Applier& kubectl();
/// `kubectl apply --server-side`.
const Applier& kubectlServerSide();

const Applier& applierFor(api::ApplyMode mode);

}  // namespace preroll::appliers
