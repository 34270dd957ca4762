#pragma once

#include "admission/request.h"
#include "cluster/surroundings.h"
#include "validate/custom_schemas.h"

namespace preroll::admission {

/// What is known of an object's kind.
struct Resource {
  std::string plural;  ///< A guess, for a custom kind without a CRD.
  std::optional<bool> isNamespaced;
  bool hasSchema = true;  ///< If not, its defaults are unknown.
  bool hasOwnStatus = false;
  Field definition = {};  ///< The `spec` of its CRD.

  static Resource of(const Object& object, const validate::CustomSchemas& schemas);
};

/// An object as a policy sees it: with what its applier, the server and the built-in plugins have added by then. What
/// of that is not known is an unknown value. `object` is as the server stores it, and is the request's own or its old
/// one.
const Node* asSeenByPolicies(const Object& object, bool isOld, const Request& request, const Resource& resource,
                             const Target& target, const api::Server& server, Arena& arena);

}  // namespace preroll::admission
