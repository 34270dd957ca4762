#include "support/format.h"
#include "support/text.h"
#include "validate/server/addresses.h"
#include "validate/server/kinds.h"
#include "validate/server/labels.h"

namespace preroll::validate::server {
namespace {

void checkTypedReference(Checker& check, const Field& reference) {
  check.text(reference["apiGroup"], formats::subdomain, Presence::ifSet);
  check.text(reference["kind"], formats::pathSegment, Presence::required);
  check.text(reference["name"], formats::pathSegment, Presence::required);
}

void checkBackend(Checker& check, const Field& backend) {
  const Field target = check.exactlyOne(backend, {"service", "resource"});
  if (!target) return;
  if (target.key() == "resource") return checkTypedReference(check, target);
  check.text(target["name"], serviceNameFormat(check), Presence::required);
  const Field name = target["port"]["name"];
  const Field number = target["port"]["number"];
  if (!isFilled(name)) {
    if (!check.isSuspect(target["port"])) checkPortNumber(check, number, Presence::required);
  } else if (number.integer(0) != 0) {
    check.conflict(number, "together with the port's name", "keep only one of them");
  } else {
    check.text(name, formats::portName);
  }
}

void checkPath(Checker& check, const Field& entry) {
  checkBackend(check, entry["backend"]);
  if (!check.oneOf(entry["pathType"], {"Prefix", "Exact", "ImplementationSpecific"}, Presence::required)) return;
  const Field field = entry["path"];
  const bool isLiteral = entry["pathType"].string() != "ImplementationSpecific";
  if (!check.text(field, formats::absolutePath, isLiteral ? Presence::required : Presence::optional) || !isLiteral)
    return;
  const std::string_view path = field.string();
  const bool hasDots = !allParts(path, '/', [](std::string_view part) { return part != "." && part != ".."; });
  if (hasDots || contains(path, "//") || contains(path, "%2f") || contains(path, "%2F")) {
    check.report(RuleId::invalidValue, field, fmt::format("the path {} is not in its plain form", quote(path)),
                 "leave out \"//\", \"%2F\" and the segments \".\" and \"..\"");
  }
}

void checkPolicyPort(Checker& check, const Field& entry) {
  checkProtocol(check, entry["protocol"], Presence::ifSet);
  const Field first = entry["port"];
  const Field last = entry["endPort"];
  if (!checkPortNumberOrName(check, first, Presence::ifSet) || !last) return;
  if (const auto number = first.integer()) {
    check.range(last, *number, 65535);
  } else if (!check.isSuspect(first)) {
    check.conflict(last, "unless port is a number", "give the first port of the range as a number");
  }
}

void checkAddressBlock(Checker& check, const Field& block) {
  if (!check.require(block["cidr"])) return;
  const auto whole = checkAddressRange(check, block["cidr"], block["cidr"].string());
  for (const Field exception : block["except"].items()) {
    const auto part = checkAddressRange(check, exception, exception.string());
    if (!whole || !part || (whole->contains(*part) && part->prefixBits > whole->prefixBits)) continue;
    check.report(RuleId::invalidAddress, exception,
                 fmt::format("{} is not a smaller part of {}", exception.string(), block["cidr"].string()),
                 "list only ranges that lie within cidr");
  }
}

void checkPeer(Checker& check, const Field& peer) {
  const bool selectsPods = peer["podSelector"] || peer["namespaceSelector"];
  const Field block = peer["ipBlock"];
  if (!selectsPods && !block) {
    check.report(RuleId::missingField, peer, "this peer has no podSelector, namespaceSelector or ipBlock",
                 "set one, or remove the item");
  }
  if (selectsPods && block) check.conflict(block, "in the same item as a selector", "give it a list item of its own");
  checkSelector(check, peer["podSelector"]);
  checkSelector(check, peer["namespaceSelector"]);
  if (block) checkAddressBlock(check, block);
}

}  // namespace

void checkIngress(Checker& check) {
  const Field spec = check.object()["spec"];
  if (spec["defaultBackend"]) {
    checkBackend(check, spec["defaultBackend"]);
  } else if (!check.isSuspect(spec)) {
    check.require(spec["rules"], "add a rule, or a defaultBackend");
  }
  for (const Field rule : spec["rules"].items()) {
    const Field host = rule["host"];
    if (Network::parseAddress(host.string()))
      check.report(RuleId::invalidName, host, "an Ingress host cannot be an IP address",
                   "use a DNS name, or remove it to match every host");
    check.text(host, formats::wildcardDomain);
    if (rule["http"]) check.require(rule["http"]["paths"]);
    for (const Field path : rule["http"]["paths"].items()) checkPath(check, path);
  }
  for (const Field tls : spec["tls"].items()) {
    check.eachText(tls["hosts"], formats::wildcardDomain);
    check.text(tls["secretName"], formats::subdomain);
  }
  const Field name = spec["ingressClassName"];
  const Field annotation = check.object()["metadata"]["annotations"]["kubernetes.io/ingress.class"];
  if (check.text(name, formats::subdomain, Presence::ifSet) && name && check.isSent(annotation) &&
      annotation.string() != name.string()) {
    check.conflict(annotation, "with a different ingressClassName", "remove the annotation, which the field replaces");
  }
}

void checkIngressClass(Checker& check) {
  const Field spec = check.object()["spec"];
  if (check.maxLength(spec["controller"], 250))
    check.text(spec["controller"], formats::domainPrefixedPath, Presence::required);
  const Field parameters = spec["parameters"];
  if (!parameters) return;
  checkTypedReference(check, parameters);
  if (!check.oneOf(parameters["scope"], {"Cluster", "Namespace"}, Presence::ifSet)) return;
  if (parameters["scope"].string() == "Namespace") {
    check.text(parameters["namespace"], formats::dnsLabel, Presence::required);
  } else {
    check.forbid(parameters["namespace"], "for parameters of cluster scope", "remove it, or set scope: Namespace");
  }
}

void checkNetworkPolicy(Checker& check) {
  const Field spec = check.object()["spec"];
  checkSelector(check, spec["podSelector"]);
  for (const Field& rules : {spec["ingress"], spec["egress"]}) {
    for (const Field rule : rules.items()) {
      for (const Field port : rule["ports"].items()) checkPolicyPort(check, port);
      for (const Field peer : rule[rules.key() == "ingress" ? "from" : "to"].items()) checkPeer(check, peer);
    }
  }
  check.eachOneOf(spec["policyTypes"], {"Ingress", "Egress"});
  check.maxItems(spec["policyTypes"], 2);
}

void checkServiceCidr(Checker& check) {
  const Field ranges = check.object()["spec"]["cidrs"];
  check.require(ranges);
  checkRangePerFamily(check, ranges);
}

void checkIpAddress(Checker& check) {
  checkAddress(check, check.object()["metadata"]["name"]);
  const Field parent = check.object()["spec"]["parentRef"];
  if (!check.require(parent)) return;
  check.text(parent["group"], formats::subdomain);
  check.text(parent["resource"], formats::pathSegment, Presence::required);
  check.text(parent["name"], formats::pathSegment, Presence::required);
  check.text(parent["namespace"], formats::pathSegment);
}

}  // namespace preroll::validate::server
