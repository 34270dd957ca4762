#pragma once

#include <optional>

#include "api/quantity.h"
#include "validate/server/checker.h"

namespace preroll::validate::server {

/// An entry of a resource list, rounded up to thousandths as the server rounds it.
std::optional<api::Quantity> amountOf(const Field& entry);

void checkNotNegativeAmount(Checker& check, const Field& amount);
void checkPositiveAmount(Checker& check, const Field& amount);
/// Not negative, and whole for a resource that is counted.
void checkResourceAmount(Checker& check, const Field& entry);

/// Whether a request for it may be less than its limit.
bool allowsOvercommit(std::string_view resource);
/// Whether a ResourceQuota knows this name without a domain.
bool isQuotaResource(std::string_view resource);

enum class ResourceUse { container, pod, quota, any };
/// `name` is the field's key or value, as `aim` says.
bool checkResourceName(Checker& check, const Field& field, ResourceUse use, Aim aim = Aim::key);

/// `requests` and `limits` of a container or a pod.
void checkRequirements(Checker& check, const Field& resources, ResourceUse use);
/// The `overhead` of a pod or a RuntimeClass.
void checkOverhead(Checker& check, const Field& overhead);
/// Pod-level `resources`, and that they leave room for the containers.
void checkPodResources(Checker& check, const Field& podSpec);

/// A map's entries by key, without those that are null.
EntryIndex indexOf(const Field& map);
Field entryOf(const EntryIndex& index, std::string_view key);

}  // namespace preroll::validate::server
