#pragma once

#include "admission/admitter.h"
#include "api/quantity.h"

// What the quotas of a namespace have left.
namespace preroll::admission {

/// What the cluster says is in use of one key of a quota, or else what its pods come to; zero if neither is known.
api::Quantity reportedUse(const Object& quota, std::string_view key, const cluster::Surroundings& surroundings);

/// An objection to one of several requests.
struct Excess {
  std::size_t request;
  Objection objection;
};

/// Charges an applier's requests to the quotas, in order. Without an old side, their objects may be counted already.
std::vector<Excess> chargeQuotas(std::span<const Request> requests, bool hasOldSide, const Admitter& admitter);

}  // namespace preroll::admission
