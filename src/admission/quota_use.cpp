#include "admission/quota_use.h"

#include <unordered_set>

#include "admission/plugins/quota.h"
#include "api/kinds.h"
#include "support/format.h"
#include "support/text.h"

namespace preroll::admission {
namespace {

using api::Quantity;

/// One key of one quota, with the requests that it counts.
struct Account {
  struct Charge {
    std::size_t request;
    Quantity before;
    Quantity after;
  };

  const Object* quota = nullptr;
  Field hard = {};
  std::vector<Charge> charges = {};
};

void settle(const Account& account, std::span<const Request> requests, bool hasOldSide, const Admitter& admitter,
            std::vector<Excess>& excesses) {
  const Quantity hard = *Quantity::of(account.hard);
  const Quantity reported = reportedUse(*account.quota, account.hard.key(), admitter.surroundings());
  Quantity used;
  Quantity freed;
  for (const Account::Charge& charge : account.charges) {
    used = used + charge.before;
    freed = freed + std::max(Quantity(), charge.before - charge.after);
  }
  used = std::max(used, hasOldSide ? reported : Quantity()) - freed;
  for (const Account::Charge& charge : account.charges) {
    const Quantity more = charge.after - charge.before;
    if (more <= Quantity()) continue;
    const Field name = Field(*requests[charge.request].written)["metadata"]["name"];
    if (used + more > hard) {
      // Nothing says that loose files are all applied together.
      const bool isCertain = hasOldSide || more > hard || !admitter.surroundings().target().isLoose();
      excesses.push_back(
          {charge.request,
           {RuleId::exceedsQuota, name, exceededQuota(*account.quota, account.hard, more, used),
            "raise the quota, free what is in use, or ask for less", isCertain ? Severity::error : Severity::warning}});
      continue;
    }
    used = used + more;
    if (hasOldSide || reported + used <= hard) continue;
    excesses.push_back({charge.request,
                        {RuleId::uncheckedAdmission, name,
                         fmt::format("ResourceQuota {} has no {} left for this, unless it counts it already",
                                     quote(account.quota->name), account.hard.key()),
                         "plan against an old side, with --base or --live", Severity::note}});
  }
}

}  // namespace

Quantity reportedUse(const Object& quota, std::string_view key, const cluster::Surroundings& surroundings) {
  std::optional<Quantity> reported;
  for (const Object* there : surroundings.inCluster(api::kinds::quotas, api::Shelf(quota.ns))) {
    if (const auto used = Quantity::of((*there)["status"]["used"][key]); used && there->name == quota.name)
      reported = used;
  }
  const auto& known = surroundings.target().around;
  if (reported || !known) return reported.value_or(Quantity());
  Quantity sum;
  for (const Object* pod : known->find(api::kinds::pods, api::Shelf(quota.ns))) {
    if (isInScope(quota, *pod) && !isAmong((*pod)["status"]["phase"].string(), {"Succeeded", "Failed"}))
      sum = sum + chargeOf(*pod, "pods", key);
  }
  return sum;
}

std::vector<Excess> chargeQuotas(std::span<const Request> requests, bool hasOldSide, const Admitter& admitter) {
  std::vector<Account> accounts;
  std::map<std::pair<const NamespaceFacts*, const Node*>, std::size_t> places;
  std::unordered_set<Identity, Identity::Hash> counted;
  for (std::size_t index = 0; index < requests.size(); ++index) {
    const Request& request = requests[index];
    const NamespaceFacts& facts = admitter.factsFor(request.object);
    if (facts.quotas.empty() || !counted.insert(Identity::of(request.object)).second) continue;
    const Resource resource = admitter.resourceOf(request.object);
    // A running pod's amounts cannot change.
    const Object* old = request.old != nullptr && request.object.is("", "Pod") ? &request.object : request.old;
    for (const Object* quota : facts.quotas) {
      if (resource.isNamespaced != true || request.object.is("", "ResourceQuota") || !isInScope(*quota, request.object))
        continue;
      for (const Field hard : (*quota)["spec"]["hard"].members()) {
        const Account::Charge charge{index, old != nullptr ? chargeOf(*old, resource.plural, hard.key()) : Quantity(),
                                     chargeOf(request.object, resource.plural, hard.key())};
        if (!Quantity::of(hard) || (charge.before == Quantity() && charge.after == Quantity())) continue;
        const auto [place, isNew] = places.try_emplace({&facts, hard.node()}, accounts.size());
        if (isNew) accounts.push_back({quota, hard});
        accounts[place->second].charges.push_back(charge);
      }
    }
  }
  std::vector<Excess> excesses;
  for (const Account& account : accounts) settle(account, requests, hasOldSide, admitter, excesses);
  return excesses;
}

}  // namespace preroll::admission
