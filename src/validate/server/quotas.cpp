#include "support/format.h"
#include "support/text.h"
#include "validate/server/kinds.h"
#include "validate/server/labels.h"
#include "validate/server/resources.h"

namespace preroll::validate::server {
namespace {

bool scopeCovers(std::string_view scope, std::string_view resource) {
  if (scope == "VolumeAttributesClass") return resource == "persistentvolumeclaims" || resource == "requests.storage";
  return resource == "pods" ||
         (scope != "BestEffort" &&
          isAmong(resource, {"cpu", "memory", "requests.cpu", "requests.memory", "limits.cpu", "limits.memory"}));
}

/// `seen` holds the scopes before this one.
bool checkScope(Checker& check, const Field& field, const Field& hard, EntryIndex& seen) {
  if (!check.oneOf(field,
                   {"Terminating", "NotTerminating", "BestEffort", "NotBestEffort", "PriorityClass",
                    "CrossNamespacePodAffinity", "VolumeAttributesClass"},
                   Presence::required)) {
    return false;
  }
  const std::string_view scope = field.string();
  if (seen.add({scope}, *field.node()) != nullptr) return true;
  if (scope == "VolumeAttributesClass" && !check.atLeast(33)) {
    return check.report(RuleId::unsupportedValue, field, "the scope VolumeAttributesClass needs Kubernetes 1.33",
                        "remove it");
  }
  const std::string opposite = scope.starts_with("Not") ? std::string(scope.substr(3)) : "Not" + std::string(scope);
  if (seen.find({opposite}) != nullptr) {
    return check.report(RuleId::conflictingFields, field, fmt::format("no pod is both {} and {}", opposite, scope),
                        "give each scope a quota of its own");
  }
  for (const Field entry : hard.members()) {
    if (!check.isSent(entry) || !isQuotaResource(entry.key()) || scopeCovers(scope, entry.key())) continue;
    return check.report(RuleId::conflictingFields, field,
                        fmt::format("a quota with the scope {} cannot limit {}", scope, quote(entry.key())),
                        "move that resource to a quota without this scope");
  }
  return true;
}

std::string describeBound(const Field& list, const Field& entry) {
  return fmt::format("{} of {}", list.key(), entry.node()->text());
}

/// min, defaultRequest, default and max must not fall in that order.
void checkOrder(Checker& check, const Field& item) {
  const std::array lists = {item["min"], item["defaultRequest"], item["default"], item["max"]};
  for (std::size_t upper = lists.size() - 1; upper > 0; --upper) {
    const EntryIndex ceilings = indexOf(lists[upper]);
    for (std::size_t lower = 0; lower < upper; ++lower) {
      for (const Field low : lists[lower].members()) {
        const Field high = entryOf(ceilings, low.key());
        if (!amountOf(low) || !amountOf(high) || check.isSuspect(high) || check.isSuspect(low) ||
            *amountOf(low) <= *amountOf(high))
          continue;
        // The server blames a default, where one is involved.
        check.report(RuleId::invalidResources, lower == 0 && upper != 3 ? high : low,
                     fmt::format("the {} {} is above the {}", low.key(), describeBound(lists[lower], low),
                                 describeBound(lists[upper], high)),
                     "keep them in the order min, defaultRequest, default, max");
      }
    }
  }
}

void checkRatiosAndOvercommit(Checker& check, const Field& item) {
  const EntryIndex least = indexOf(item["min"]);
  const EntryIndex most = indexOf(item["max"]);
  for (const Field entry : item["maxLimitRequestRatio"].members()) {
    const auto ratio = amountOf(entry);
    const auto low = amountOf(entryOf(least, entry.key()));
    const auto high = amountOf(entryOf(most, entry.key()));
    if (!ratio) continue;
    const bool unreachable =
        low && high && *low <= *high && (*low < api::Quantity() || *low * ratio->milli() > *high * 1000);
    if (ratio->milli() < 1000 || unreachable) {
      check.report(RuleId::invalidResources, entry,
                   fmt::format("the ratio for {} cannot be {}", entry.key(), entry.node()->text()),
                   "use a value from 1 up to max divided by min");
    }
  }
  const EntryIndex defaults = indexOf(item["default"]);
  for (const Field request : item["defaultRequest"].members()) {
    Field limit = entryOf(defaults, request.key());
    if (!limit && item["type"].string() == "Container") limit = entryOf(most, request.key());
    if (allowsOvercommit(request.key()) || !request || !limit || amountOf(limit) == amountOf(request)) continue;
    check.report(RuleId::invalidResources, request,
                 fmt::format("the default request for {} differs from its default limit", quote(request.key())),
                 "make them equal: this resource cannot be overcommitted");
  }
}

void checkLimit(Checker& check, const Field& item) {
  const std::string_view type = item["type"].string();
  if (type == "Pod") {
    for (const std::string_view key : {"default", "defaultRequest"}) {
      if (hasEntries(check, item[key])) check.forbid(item[key], "for type Pod", "move it to an item of type Container");
    }
  }
  const ResourceUse use = type == "Pod" || type == "Container" ? ResourceUse::container : ResourceUse::any;
  for (const std::string_view key : {"min", "max", "default", "defaultRequest", "maxLimitRequestRatio"}) {
    for (const Field entry : item[key].members()) {
      if (check.isSent(entry)) checkResourceName(check, entry, use);
    }
  }
  if (type == "PersistentVolumeClaim" && !item["min"]["storage"] && !item["max"]["storage"] &&
      !check.isSuspect(item["min"]) && !check.isSuspect(item["max"])) {
    check.report(RuleId::missingField, item, "a limit for claims needs a bound on storage",
                 "set min.storage or max.storage");
  }
  checkOrder(check, item);
  checkRatiosAndOvercommit(check, item);
}

}  // namespace

void checkResourceQuota(Checker& check) {
  const Field spec = check.object()["spec"];
  for (const Field entry : spec["hard"].members()) {
    if (check.isSent(entry) && checkResourceName(check, entry, ResourceUse::quota)) checkResourceAmount(check, entry);
  }
  EntryIndex listed;
  for (const Field scope : spec["scopes"].items()) checkScope(check, scope, spec["hard"], listed);
  EntryIndex selected;
  for (const Field expression : spec["scopeSelector"]["matchExpressions"].items()) {
    const Field scope = expression["scopeName"];
    if (!checkScope(check, scope, spec["hard"], selected)) continue;
    if (scope.string().ends_with("Class") || check.oneOf(expression["operator"], {"Exists"}, Presence::required))
      checkSetOperator(check, expression);
  }
}

void checkLimitRange(Checker& check) {
  EntryIndex types;
  for (const Field item : check.object()["spec"]["limits"].items()) {
    const Field type = item["type"];
    const bool isValid = contains(type.string(), "/")
                             ? check.text(type, formats::qualifiedName)
                             : check.oneOf(type, {"Container", "Pod", "PersistentVolumeClaim"}, Presence::required);
    if (isValid) check.unique(types, type, "the type");
    checkLimit(check, item);
  }
}

}  // namespace preroll::validate::server
