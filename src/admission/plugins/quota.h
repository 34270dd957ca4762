#pragma once

#include <optional>
#include <span>

#include "admission/request.h"
#include "api/quantity.h"

namespace preroll::admission {

/// Whether an object is within a ResourceQuota's scopes.
bool isInScope(const Object& quota, const Object& object);

/// What an object adds to one key of a quota, such as `requests.cpu`. `resource` is its kind's plural.
api::Quantity chargeOf(const Object& object, std::string_view resource, std::string_view key);

/// The server's words for a request that does not fit. `hard` is the quota's entry.
std::string exceededQuota(const Object& quota, const Field& hard, const api::Quantity& requested,
                          const api::Quantity& used);

/// Refuses the admitted Pod if a container lacks a request or a limit that a quota tracks.
void checkRequiredAmounts(std::span<const Object* const> quotas, Answer& answer);

/// Refuses the admitted Pod if it is larger than a whole quota.
void checkFitsAlone(std::span<const Object* const> quotas, Answer& answer);

}  // namespace preroll::admission
