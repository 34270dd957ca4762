#include "manifest/variables.h"
#include "support/format.h"
#include "support/text.h"
#include "validate/server/addresses.h"
#include "validate/server/kinds.h"
#include "validate/server/labels.h"

namespace preroll::validate::server {
namespace {

/// `type` is empty if it is not known.
struct Service {
  Field spec;
  Field annotations;
  std::string_view type;

  bool is(std::string_view name) const { return type == name; }
  bool isNot(std::string_view name) const { return !type.empty() && type != name; }
  bool isHeadless() const { return spec["clusterIP"].string() == "None"; }
  bool hasNodePorts() const { return is("NodePort") || is("LoadBalancer"); }
};

void requireLoadBalancer(Checker& check, Service& service, const Field& field) {
  if (service.isNot("LoadBalancer")) {
    check.conflict(field, fmt::format("in a Service of type {}", service.type), "remove it, or set type: LoadBalancer");
    service.type = {};  // it may be the type that is wrong
  }
}

void checkNodePort(Checker& check, const Field& port) {
  const std::int64_t number = port.integer(0);
  if (!checkPortNumber(check, port, Presence::optional) || number == 0 || (number >= 30000 && number <= 32767)) return;
  check.report(RuleId::unusualNodePort, port,
               fmt::format("node port {} is outside the default range, 30000 to 32767", number),
               "choose one in that range, unless the cluster's --service-node-port-range has been changed");
}

void checkPorts(Checker& check, const Service& service) {
  const Field ports = service.spec["ports"];
  if (service.isNot("ExternalName") && !service.isHeadless() && !check.isSuspect(service.spec["clusterIP"])) {
    check.require(ports, "add a port, or make the Service headless with clusterIP: None");
  }
  EntryIndex names;
  EntryIndex numbers;
  EntryIndex nodePorts;
  for (const Field port : ports.items()) {
    if (ports.items().size() > 1) check.require(port["name"], "name each port of a Service that has several");
    if (isFilled(port["name"])) check.uniqueText(names, port["name"], formats::dnsLabel, "the port name");
    checkProtocol(check, port["protocol"]);
    const std::string_view protocol = textOr(port["protocol"], "TCP");
    const Field number = port["port"];
    if (checkPortNumber(check, number, Presence::required) || hasVariable(number.string()))
      check.unique(numbers, number, {number.string(), protocol, number.integer(0)}, "port");
    if (number.integer() == 10250 && service.is("LoadBalancer") && !check.atLeast(33)) {
      check.report(RuleId::outOfRange, number,
                   "this Kubernetes version keeps the kubelet's port, 10250, off load balancers", "use another port");
    }
    checkPortNumberOrName(check, port["targetPort"], Presence::optional);
    check.text(port["appProtocol"], formats::qualifiedName, Presence::ifSet);

    const Field nodePort = port["nodePort"];
    if (nodePort.integer(0) == 0) continue;
    if (service.is("ClusterIP"))
      check.conflict(nodePort, "in a Service of type ClusterIP", "remove it, or set type: NodePort");
    if (check.unique(nodePorts, nodePort, {protocol, {}, nodePort.integer(0)}, "node port") && service.hasNodePorts())
      checkNodePort(check, nodePort);
  }
}

void checkExternalName(Checker& check, const Field& spec) {
  for (const std::string_view key : {"clusterIP", "clusterIPs", "ipFamilies", "ipFamilyPolicy"}) {
    if (isFilled(spec[key])) check.conflict(spec[key], "in a Service of type ExternalName", "remove it");
  }
  std::string_view name = spec["externalName"].string();
  if (name.ends_with('.')) name.remove_suffix(1);
  if (check.require(spec["externalName"], "give the DNS name that the Service stands for"))
    check.textPart(spec["externalName"], name, formats::subdomain);
}

void checkFamilies(Checker& check, const Service& service) {
  const Field families = service.spec["ipFamilies"];
  const Field policy = service.spec["ipFamilyPolicy"];
  check.eachOneOf(families, {"IPv4", "IPv6"});
  check.uniqueItems(families, "the family");
  if (!check.oneOf(policy, {"SingleStack", "PreferDualStack", "RequireDualStack"}, Presence::ifSet)) return;
  const bool dualByDefault = service.isHeadless() && !hasEntries(check, service.spec["selector"]);
  if (policy ? policy.string() != "SingleStack" : dualByDefault) return;
  for (const Field& list : {families, service.spec["clusterIPs"]}) {
    if (list.items().size() < 2 || check.isSuspect(list)) continue;
    check.report(RuleId::conflictingFields, policy,
                 fmt::format("a single-stack Service cannot have two {}", list.key()),
                 "set ipFamilyPolicy to PreferDualStack or RequireDualStack");
  }
}

void checkClusterAddresses(Checker& check, const Service& service) {
  const Field primary = service.spec["clusterIP"];
  const Field all = service.spec["clusterIPs"];
  if (service.isHeadless()) {
    if (service.hasNodePorts()) {
      check.report(RuleId::conflictingFields, primary,
                   fmt::format("a Service of type {} cannot be headless", service.type),
                   "remove clusterIP, or the type");
    }
  } else if (hasVariable(primary.string()) && couldBeEqual(primary.string(), "None")) {
    check.report(RuleId::invalidAddress, primary, quote(primary.string()) + " is not an IP address",
                 "write an address, or \"None\"");
    return;
  } else if (isFilled(primary) && !checkAddress(check, primary)) {
    return;
  }
  check.maxItems(all, service.isHeadless() ? 1 : 2);
  if (isFilled(all) && !all.items().empty() && !couldBeEqual(all.items().front().text(), primary.string()) &&
      !check.isSuspect(primary)) {
    check.report(RuleId::conflictingFields, all, "clusterIPs must start with the value of clusterIP",
                 "set both alike, or remove both");
  }
  if (service.isHeadless() || !isFilled(primary) || check.isSuspect(all)) return;

  const std::span<const Node> addresses = isFilled(all) ? all.items() : std::span(primary.node(), 1);
  const std::span<const Node> families = service.spec["ipFamilies"].items();
  std::string_view previous;
  for (std::size_t i = 0; i < addresses.size(); ++i) {
    const auto address = checkAddress(check, addresses[i]);
    if (!address) return;
    const std::string_view family = address->isV4() ? "IPv4" : "IPv6";
    if (family == previous || (i < families.size() && families[i].text() != family && !check.isSuspect(families[i]))) {
      check.report(RuleId::invalidAddress, addresses[i], fmt::format("an {} address does not fit here", family),
                   "give one address for each family, in the order of ipFamilies");
    }
    previous = family;
  }
}

void checkSourceRanges(Checker& check, Service& service) {
  const Field ranges = service.spec["loadBalancerSourceRanges"];
  const Field annotation = service.annotations["service.beta.kubernetes.io/load-balancer-source-ranges"];
  if (isFilled(ranges)) {
    requireLoadBalancer(check, service, ranges);
    for (const Field range : ranges.items()) checkAddressRange(check, range, trimmed(range.string()));
  } else if (check.isSent(annotation)) {
    requireLoadBalancer(check, service, annotation);
    if (trimmed(annotation.string()).empty()) return;
    for (const std::string_view range : split(annotation.string(), ','))
      checkAddressRange(check, annotation, trimmed(range));
  }
}

void checkTraffic(Checker& check, Service& service) {
  const Field& spec = service.spec;
  check.oneOf(spec["sessionAffinity"], {"None", "ClientIP"});
  if (spec["sessionAffinity"].string() == "ClientIP")
    check.range(spec["sessionAffinityConfig"]["clientIP"]["timeoutSeconds"], 1, 86400);
  check.oneOf(spec["internalTrafficPolicy"], {"Cluster", "Local"}, Presence::ifSet);

  const Field external = spec["externalTrafficPolicy"];
  const bool reachable =
      service.type.empty() || service.hasNodePorts() || (service.is("ClusterIP") && isFilled(spec["externalIPs"]));
  if (isFilled(external) && !reachable)
    check.conflict(external, "in a Service that cannot be reached from outside",
                   "remove it, or set type: NodePort or LoadBalancer");
  const bool policyIsValid = check.oneOf(external, {"Cluster", "Local"});
  if (const Field health = spec["healthCheckNodePort"]; health.integer(0) != 0 && policyIsValid) {
    requireLoadBalancer(check, service, health);
    if (external.string() != "Local") check.conflict(health, "unless externalTrafficPolicy is Local", "remove it");
    checkNodePort(check, health);
  }
  const Field distribution = check.gated(spec["trafficDistribution"], "ServiceTrafficDistribution");
  if (distribution && check.atLeast(33) && check.gate("PreferSameTrafficDistribution")) {
    check.oneOf(distribution, {"PreferSameZone", "PreferSameNode", "PreferClose"}, Presence::ifSet);
  } else {
    check.oneOf(distribution, {"PreferClose"}, Presence::ifSet);
  }
  const Field mode = service.annotations["service.kubernetes.io/topology-mode"];
  const Field hints = service.annotations["service.kubernetes.io/topology-aware-hints"];
  if (mode && hints && mode.string() != hints.string())
    check.conflict(mode, "with a different topology-aware-hints", "remove the older hints annotation");
}

}  // namespace

const Format& serviceNameFormat(const Checker& check) {
  return check.atLeast(34) && check.gate("RelaxedServiceNameValidation") ? formats::dnsLabel
                                                                         : formats::letterFirstLabel;
}

void checkService(Checker& check) {
  Service service{check.object()["spec"], check.object()["metadata"]["annotations"]};
  const Field& spec = service.spec;
  if (check.oneOf(spec["type"], {"ClusterIP", "NodePort", "LoadBalancer", "ExternalName"}) &&
      !check.isSuspect(spec["type"])) {
    service.type = textOr(spec["type"], "ClusterIP");
  }
  checkLabels(check, spec["selector"]);
  if (service.is("ExternalName")) {
    checkExternalName(check, spec);
  } else {
    checkFamilies(check, service);
    checkClusterAddresses(check, service);
  }
  checkPorts(check, service);
  for (const Field address : spec["externalIPs"].items()) checkRoutableAddress(check, address);
  checkSourceRanges(check, service);
  for (const std::string_view key : {"allocateLoadBalancerNodePorts", "loadBalancerClass"}) {
    if (spec[key]) requireLoadBalancer(check, service, spec[key]);
  }
  check.text(spec["loadBalancerClass"], formats::qualifiedName, Presence::ifSet);
  checkTraffic(check, service);
}

}  // namespace preroll::validate::server
