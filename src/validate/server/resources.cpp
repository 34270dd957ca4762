#include "validate/server/resources.h"

#include <algorithm>
#include <array>

#include "api/pod.h"
#include "support/format.h"
#include "support/text.h"

namespace preroll::validate::server {
namespace {

using api::Quantity;

constexpr std::string_view hugePages = "hugepages-";
constexpr auto computeResources = std::to_array<std::string_view>({"cpu", "memory", "ephemeral-storage"});
constexpr auto countedResources = std::to_array<std::string_view>(
    {"pods", "services", "secrets", "configmaps", "resourcequotas", "replicationcontrollers", "persistentvolumeclaims",
     "services.nodeports", "services.loadbalancers"});

bool isNative(std::string_view name) { return !contains(name, "/") || contains(name, "kubernetes.io/"); }
bool isExtended(std::string_view name) { return !isNative(name) && !name.starts_with("requests."); }
std::string written(const Field& amount) { return std::string(amount.node()->text()); }

bool isKnown(std::string_view name, ResourceUse use) {
  if (use == ResourceUse::pod) return name == "cpu" || name == "memory" || name.starts_with(hugePages);
  if (contains(name, "/")) return use != ResourceUse::container || isNative(name) || isExtended(name);
  if (use == ResourceUse::container) return isAmong(name, computeResources) || name.starts_with(hugePages);
  return isQuotaResource(name) || (use == ResourceUse::any && name == "storage");
}

std::string knownNamesHelp(std::string_view name, ResourceUse use) {
  if (const auto meant = closest(name, computeResources)) return "write " + quote(*meant);
  if (use == ResourceUse::pod) return "use cpu, memory or hugepages-SIZE";
  if (use == ResourceUse::quota)
    return "use a name such as requests.cpu, limits.memory, pods or count/deployments.apps";
  return "use cpu, memory, ephemeral-storage, hugepages-SIZE, or a name with a domain such as example.com/gpu";
}

void checkWholePages(Checker& check, const Field& entry) {
  const auto page = Quantity::parse(entry.key().substr(hugePages.size()));
  const auto amount = amountOf(entry);
  if (!amount || (page && *page > Quantity() && page->isWhole() && amount->isMultipleOf(*page))) return;
  check.report(RuleId::invalidResources, entry,
               fmt::format("{} is not a whole number of {} pages", written(entry), quote(entry.key())),
               "use a multiple of the page size");
}

struct Contents {
  Field hugePagesEntry;
  bool hasCpuOrMemory = false;
};

void checkList(Checker& check, const Field& list, ResourceUse use, Contents& contents) {
  for (const Field entry : list.members()) {
    if (!check.isSent(entry) || !checkResourceName(check, entry, use)) continue;
    checkResourceAmount(check, entry);
    if (entry.key() == "cpu" || entry.key() == "memory") contents.hasCpuOrMemory = true;
    if (!entry.key().starts_with(hugePages)) continue;
    checkWholePages(check, entry);
    contents.hugePagesEntry = entry;
  }
}

void checkHugePagesHaveCompany(Checker& check, const Field& resources, const Contents& contents) {
  if (!contents.hugePagesEntry || contents.hasCpuOrMemory || check.isSuspect(resources)) return;
  check.report(RuleId::invalidResources, contents.hugePagesEntry, "huge pages cannot be the only resource",
               "ask for cpu or memory as well", Aim::key);
}

void checkRequestFitsLimit(Checker& check, const Field& request, const Field& limit, const Field& limits) {
  const std::string_view name = request.key();
  const auto asked = amountOf(request);
  if (!asked || check.isSuspect(request) || (limit && check.isSuspect(limit))) return;
  const auto allowed = amountOf(limit);
  if (allowsOvercommit(name)) {
    if (!allowed || *asked <= *allowed) return;
    check.report(RuleId::invalidResources, request,
                 fmt::format("the {} request of {} is above its limit of {}", name, written(request), written(limit)),
                 "lower the request or raise the limit, and check the units");
  } else if (!limit) {
    check.report(RuleId::invalidResources, limits[name], fmt::format("{} has a request but no limit", name),
                 fmt::format("set a limit of {}: this resource cannot be overcommitted", written(request)));
  } else if (allowed && *asked != *allowed) {
    check.report(
        RuleId::invalidResources, request,
        fmt::format("the {} request of {} differs from its limit of {}", name, written(request), written(limit)),
        "make them equal: this resource cannot be overcommitted");
  }
}

/// The most that the containers ask for at one time: init containers run in turn, and sidecars stay.
Quantity peakRequest(const Field& podSpec, std::string_view name, bool limitsAreDefaults) {
  const auto requestOf = [&](const Field& container) {
    const Field request = container["resources"]["requests"][name];
    return amountOf(!request && limitsAreDefaults ? container["resources"]["limits"][name] : request)
        .value_or(Quantity());
  };
  return api::peakAmount(podSpec, requestOf);
}

void checkPodRoom(Checker& check, const Field& podSpec, std::string_view name) {
  const Field limit = podSpec["resources"]["limits"][name];
  const Field request = podSpec["resources"]["requests"][name];
  const auto allowed = amountOf(limit);
  for (const Field container : podSpec["containers"].items()) {
    const Field own = container["resources"]["limits"][name];
    if (const auto amount = amountOf(own); allowed && amount && *amount > *allowed) {
      check.report(RuleId::invalidResources, own,
                   fmt::format("the container's {} limit is above the pod's, {}", name, written(limit)),
                   "lower it, or raise the pod's limit");
      return;
    }
  }
  // Only a Pod has its requests filled in from its limits; a template does not.
  const bool isPod = check.object().kind == "Pod";
  const Field room = !request && isPod ? limit : request;
  const Quantity needed = peakRequest(podSpec, name, isPod);
  if (const auto amount = amountOf(room); amount && needed > *amount) {
    check.report(
        RuleId::invalidResources, room,
        fmt::format("the containers together request {} of {}, more than the pod has", needed.canonical(), name),
        "raise this to at least that");
  }
}

}  // namespace

EntryIndex indexOf(const Field& map) {
  EntryIndex index;
  for (const Node& entry : map.members()) {
    if (!entry.isNull()) index.add({entry.key()}, entry);
  }
  return index;
}

Field entryOf(const EntryIndex& index, std::string_view key) {
  const Node* entry = index.find({key});
  return entry != nullptr ? Field(*entry) : Field();
}

std::optional<Quantity> amountOf(const Field& entry) {
  const auto amount = Quantity::of(entry);
  return amount ? std::optional(amount->roundedUpToMilli()) : std::nullopt;
}

void checkNotNegativeAmount(Checker& check, const Field& amount) {
  if (const auto value = Quantity::of(amount); value && *value < Quantity()) {
    check.report(RuleId::invalidResources, amount, fmt::format("{} cannot be negative", amount.key()), "use 0 or more");
  }
}

void checkPositiveAmount(Checker& check, const Field& amount) {
  if (const auto value = Quantity::of(amount); value && *value <= Quantity()) {
    check.report(RuleId::outOfRange, amount, fmt::format("{} cannot be {}", amount.key(), written(amount)),
                 "use an amount above 0");
  }
}

void checkResourceAmount(Checker& check, const Field& entry) {
  checkNotNegativeAmount(check, entry);
  if (!isExtended(entry.key()) && !isAmong(entry.key(), countedResources)) return;
  if (const auto amount = amountOf(entry); amount && !amount->isWhole()) {
    check.report(RuleId::invalidResources, entry,
                 fmt::format("{} is counted in whole units, so it cannot be {}", entry.key(), written(entry)),
                 "use a whole number");
  }
}

bool allowsOvercommit(std::string_view resource) { return isNative(resource) && !resource.starts_with(hugePages); }

bool isQuotaResource(std::string_view resource) {
  if (isAmong(resource, countedResources) || resource == "requests.storage") return true;
  if (resource.starts_with("limits.")) return isAmong(resource.substr(resource.find('.') + 1), computeResources);
  if (resource.starts_with("requests.")) resource.remove_prefix(resource.find('.') + 1);
  return isAmong(resource, computeResources) || resource.starts_with(hugePages);
}

bool checkResourceName(Checker& check, const Field& field, ResourceUse use, Aim aim) {
  const std::string_view name = aim == Aim::key ? field.key() : field.string();
  if (!check.textPart(field, name, formats::qualifiedName, aim)) return false;
  return isKnown(name, use) || check.report(RuleId::invalidResources, field,
                                            fmt::format("{} is not a resource that can be used here", quote(name)),
                                            knownNamesHelp(name, use), aim);
}

void checkRequirements(Checker& check, const Field& resources, ResourceUse use) {
  if (!resources) return;
  const Field limits = resources["limits"];
  const Field requests = resources["requests"];
  Contents contents;
  checkList(check, limits, use, contents);
  checkList(check, requests, use, contents);
  const EntryIndex limitByName = indexOf(limits);
  for (const Field request : requests.members()) {
    checkRequestFitsLimit(check, request, entryOf(limitByName, request.key()), limits);
  }
  // A pod may take its cpu or memory from its containers.
  if (use == ResourceUse::container) checkHugePagesHaveCompany(check, resources, contents);
}

void checkOverhead(Checker& check, const Field& overhead) {
  Contents contents;
  checkList(check, overhead, ResourceUse::container, contents);
  checkHugePagesHaveCompany(check, overhead, contents);
}

void checkPodResources(Checker& check, const Field& podSpec) {
  const Field resources = check.gated(podSpec["resources"], "PodLevelResources");
  if (!resources) return;
  if (podSpec["os"]["name"].string() == "windows" && check.atLeast(34)) check.forbid(resources, "in a Windows pod");
  check.forbid(resources["claims"], "for the whole pod", "move it to a container's resources");
  checkRequirements(check, resources, ResourceUse::pod);
  if (check.isSuspect(resources)) return;
  checkPodRoom(check, podSpec, "cpu");
  checkPodRoom(check, podSpec, "memory");
}

}  // namespace preroll::validate::server
