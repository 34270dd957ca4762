#include "validate/server/pod.h"

#include <algorithm>
#include <vector>

#include "manifest/variables.h"
#include "support/format.h"
#include "support/text.h"
#include "validate/server/addresses.h"
#include "validate/server/kinds.h"
#include "validate/server/labels.h"
#include "validate/server/resources.h"
#include "validate/server/scheduling.h"

namespace preroll::validate::server {
namespace {

void checkRestartAndDeadline(Checker& check, const PodContext& pod) {
  const Field policy = pod.spec["restartPolicy"];
  const Field deadline = pod.spec["activeDeadlineSeconds"];
  if (pod.owner == PodOwner::controller || pod.owner == PodOwner::statefulSet) {
    if (textOr(policy, "Always") != "Always") {
      check.report(RuleId::unsupportedValue, policy,
                   fmt::format("a {}'s pods cannot have restartPolicy {}", check.object().kind, quote(policy.string())),
                   "remove it or write \"Always\"; pods that run to completion belong in a Job");
    }
    check.forbid(deadline, "in pods that are meant to keep running", "remove it, or use a Job");
  } else if (pod.owner == PodOwner::job) {
    check.oneOf(policy, {"Never", "OnFailure"}, Presence::required);
  } else {
    check.oneOf(policy, {"Always", "OnFailure", "Never"});
  }
  check.range(deadline, 1, maxInt32);
}

void checkSearchDomains(Checker& check, const Field& searches) {
  constexpr std::size_t mostCharacters = 2048;
  check.maxItems(searches, 32);
  std::size_t characters = 0;
  for (const Field search : searches.items()) {
    std::string_view domain = search.string();
    characters += domain.size() + 1;
    const bool relaxed = check.atLeast(32) && check.gate("RelaxedDNSSearchValidation");
    if (relaxed && domain == ".") continue;
    if (domain.ends_with('.')) domain.remove_suffix(1);
    check.textPart(search, domain, relaxed ? formats::searchDomain : formats::subdomain);
  }
  if (characters > mostCharacters + 1) {
    check.report(RuleId::outOfRange, searches, fmt::format("the search list has {} characters", characters - 1),
                 fmt::format("shorten it to {}", mostCharacters));
  }
}

void checkDns(Checker& check, const Field& spec) {
  check.oneOf(spec["dnsPolicy"], {"ClusterFirst", "ClusterFirstWithHostNet", "Default", "None"});
  const Field config = spec["dnsConfig"];
  const Field servers = config["nameservers"];
  if (spec["dnsPolicy"].string() == "None") check.require(servers, "list a name server: dnsPolicy is \"None\"");
  if (!config) return;
  check.maxItems(servers, 3);
  for (const Field address : servers.items()) checkAddress(check, address);
  checkSearchDomains(check, config["searches"]);
  for (const Field option : config["options"].items()) check.require(option["name"]);
}

void checkHostNames(Checker& check, const PodContext& pod) {
  // A StatefulSet overwrites both.
  if (pod.owner != PodOwner::statefulSet) {
    check.text(pod.spec["hostname"], formats::dnsLabel);
    check.text(pod.spec["subdomain"], formats::dnsLabel);
  }
  for (const Field alias : pod.spec["hostAliases"].items()) {
    checkAddress(check, alias["ip"]);
    check.eachText(alias["hostnames"], formats::subdomain);
  }
  const Field name = check.gated(pod.spec["hostnameOverride"], "HostnameOverride");
  if (!name) return;
  if (check.maxLength(name, 64)) check.text(name, formats::subdomain, Presence::ifSet);
  for (const std::string_view other : {"setHostnameAsFQDN", "hostNetwork"}) {
    if (pod.spec[other].isTrue()) check.conflict(name, fmt::format("with {}", other), "remove one of them");
  }
}

void checkReferences(Checker& check, const Field& spec) {
  const Field account = spec["serviceAccountName"];
  check.text(isFilled(account) ? account : spec["serviceAccount"], formats::subdomain);
  check.text(spec["nodeName"], formats::subdomain);
  check.text(spec["priorityClassName"], formats::subdomain);
  check.text(spec["runtimeClassName"], formats::subdomain, Presence::ifSet);
  for (const Field gate : spec["readinessGates"].items()) {
    check.text(gate["conditionType"], formats::qualifiedName, Presence::required);
  }
  if (const Field group = check.gated(spec["schedulingGroup"], "GenericWorkload")) {
    check.text(group["podGroupName"], formats::subdomain, Presence::required);
  }
  if (const Field workload = check.gated(spec["workloadRef"], "GenericWorkload")) {
    check.text(workload["name"], formats::subdomain, Presence::required);
    check.text(workload["podGroup"], formats::dnsLabel, Presence::required);
    check.text(workload["podGroupReplicaKey"], formats::dnsLabel);
  }
}

void checkResourceClaims(Checker& check, PodContext& pod) {
  for (const Field claim : check.gated(pod.spec["resourceClaims"], "DynamicResourceAllocation").items()) {
    check.text(claim["name"], formats::dnsLabel, Presence::required);
    check.unique(pod.resourceClaims, claim["name"], "the claim name");
    const Field source = check.atLeast(31) ? claim : claim["source"];
    for (const std::string_view key : {"resourceClaimName", "resourceClaimTemplateName"}) {
      check.text(source[key], formats::subdomain, Presence::ifSet);
    }
    check.exactlyOne(source, {"resourceClaimName", "resourceClaimTemplateName"});
  }
}

std::string declaredNamesHelp(std::string_view name, std::span<const std::string_view> names, std::string_view where) {
  constexpr std::size_t mostShown = 8;
  if (const auto meant = closest(name, names))
    return fmt::format("write {}, or declare it under {}", quote(*meant), where);
  if (names.empty() || names.size() > mostShown) return fmt::format("declare it under {}", where);
  std::vector<std::string> quoted(names.size());
  std::ranges::transform(names, quoted.begin(), quote);
  return fmt::format("declare it under {}, or use {}", where, listed(quoted, "or"));
}

}  // namespace

void reportUndeclared(Checker& check, const Reference& reference, std::string_view lack,
                      std::initializer_list<Field> declarations, std::string_view where) {
  std::vector<std::string_view> names;
  for (const Field& list : declarations) {
    for (const Field item : list.items()) names.push_back(item["name"].string(item["metadata"]["name"].string()));
  }
  const std::string_view name = reference.name;
  const auto match = std::ranges::find_if(names, [&](std::string_view other) { return couldBeEqual(name, other); });
  // A declared name with a variable has a note of its own.
  if (match != names.end() && hasVariable(*match)) return;
  check.report(RuleId::undeclaredReference, reference.field, fmt::format("{} named {}", lack, quote(name)),
               declaredNamesHelp(name, names, where), reference.aim, cureIf(match != names.end(), name));
}

void checkContainerIsDeclared(Checker& check, const Field& podSpec, const Field& field, std::string_view name,
                              Aim aim) {
  bool found = !isFilled(podSpec["containers"]) || hasVariable(podSpec["containers"].string()) ||
               hasVariable(podSpec["initContainers"].string());
  forEachContainer(podSpec, [&](const Field& container, ContainerRole) {
    found = found || container["name"].string() == name || check.isSuspect(container["name"]);
  });
  if (found) return;
  reportUndeclared(check, {field, name, aim}, "the pod has no container",
                   {podSpec["containers"], podSpec["initContainers"]}, "containers");
}

void checkPod(Checker& check, const Field& pod, PodOwner owner, const Field& claimTemplates) {
  const PodContext context{.spec = pod["spec"], .annotations = pod["metadata"]["annotations"], .owner = owner};
  const Field& spec = context.spec;
  if (owner != PodOwner::none) {
    checkLabels(check, pod["metadata"]["labels"]);
    checkAnnotations(check, context.annotations);
  }
  if (!check.withinLimit(spec["containers"]) || !check.withinLimit(spec["initContainers"])) return;
  if (owner == PodOwner::statefulSet && !check.atLeast(34)) {
    // These versions accept nearly any pod spec in a StatefulSet, and only refuse its pods later.
    checkRestartAndDeadline(check, context);
    checkPodAnnotations(check, context);
    return;
  }
  checkPodSpec(check, pod, owner, claimTemplates);
}

void checkPodSpec(Checker& check, const Field& pod, PodOwner owner, const Field& claimTemplates) {
  PodContext context{.spec = pod["spec"], .annotations = pod["metadata"]["annotations"], .owner = owner};
  const Field& spec = context.spec;
  if (!check.require(pod, "describe the pods here") || !check.require(spec, "give it at least one container")) return;

  checkVolumes(check, context, claimTemplates);
  checkResourceClaims(check, context);
  checkContainers(check, context);
  check.forbid(spec["ephemeralContainers"], "in a manifest",
               "remove it, and add one to a running pod with kubectl debug");
  checkPodResources(check, spec);
  checkOverhead(check, spec["overhead"]);
  checkRestartAndDeadline(check, context);
  checkDns(check, spec);
  checkHostNames(check, context);
  checkReferences(check, spec);
  checkPodScheduling(check, spec);
  checkPodPlatform(check, context);
  checkPodSecurity(check, context);
  checkPodAnnotations(check, context);
}

void checkBarePod(Checker& check) {
  checkPod(check, *check.object().root, PodOwner::none);
  const Field spec = check.object()["spec"];
  if (isFilled(spec["nodeName"]) && isFilled(spec["schedulingGates"])) {
    check.conflict(spec["nodeName"], "with schedulingGates", "remove one of them");
  }
}

void checkPodTemplate(Checker& check) { checkPod(check, check.object()["template"], PodOwner::podTemplate); }

}  // namespace preroll::validate::server
