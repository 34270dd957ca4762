#include "support/format.h"
#include "support/text.h"
#include "validate/server/addresses.h"
#include "validate/server/pod.h"
#include "validate/server/resources.h"

namespace preroll::validate::server {
namespace {

void checkPorts(Checker& check, const PodContext& pod, const Field& container, ContainerRole role,
                EntryIndex& hostPorts) {
  if (!container["ports"]) return;
  const bool hostNetwork = pod.spec["hostNetwork"].isTrue();
  EntryIndex names;
  for (const Field port : container["ports"].items()) {
    if (isFilled(port["name"])) check.uniqueText(names, port["name"], formats::portName, "the port name");
    const Field inner = port["containerPort"];
    const Field outer = port["hostPort"];
    const bool innerIsValid = checkPortNumber(check, inner, Presence::required);
    const bool protocolIsValid = checkProtocol(check, port["protocol"]);
    if (!checkPortNumber(check, outer, Presence::optional) || !innerIsValid || !protocolIsValid) continue;

    if (hostNetwork && role == ContainerRole::regular && outer.integer(0) != 0 && outer.integer() != inner.integer()) {
      check.report(RuleId::conflictingFields, outer, "with hostNetwork, hostPort cannot differ from containerPort",
                   fmt::format("write {}, or remove it", inner.integer(0)));
    }
    // A Pod on the host's network gets each container port as its host port; a template does not.
    const bool implied = hostNetwork && pod.owner == PodOwner::none && outer.integer(0) == 0;
    const Field taken = implied ? inner : outer;
    if (taken.integer(0) == 0) continue;
    check.unique(hostPorts, taken, {textOr(port["protocol"], "TCP"), port["hostIP"].string(), taken.integer(0)},
                 "host port");
  }
}

void checkClaims(Checker& check, const PodContext& pod, const Field& claims) {
  if (!claims) return;
  EntryIndex uses;
  EntryIndex names;
  for (const Field claim : claims.items()) {
    const Field name = claim["name"];
    if (!check.require(name)) continue;
    check.text(claim["request"], formats::dnsLabel);
    // Naming a whole claim repeats each of its requests.
    const std::string_view request = claim["request"].string();
    const bool overlaps = request.empty() || uses.find({name.string()}) != nullptr;
    if (overlaps) check.unique(names, name, "the claim");
    names.add({name.string()}, *name.node());
    check.unique(uses, name, {name.string(), request}, "the claim");
    if (pod.resourceClaims.find({name.string()}) == nullptr && !check.isSuspect(name) &&
        !check.isSuspect(pod.spec["resourceClaims"])) {
      reportUndeclared(check, {name, name.string()}, "the pod has no resource claim", {pod.spec["resourceClaims"]},
                       "resourceClaims");
    }
  }
}

void checkResizePolicy(Checker& check, const PodContext& pod, const Field& container, ContainerRole role) {
  const Field policies = check.gated(container["resizePolicy"], "InPlacePodVerticalScaling");
  if (!policies) return;
  if (role == ContainerRole::init && !check.atLeast(32)) check.forbid(policies, "on an init container");
  const bool runsOnce = role == ContainerRole::init && container["restartPolicy"].string() != "Always";
  const bool neverRestarts = pod.spec["restartPolicy"].string() == "Never" || (runsOnce && check.atLeast(36));
  EntryIndex resources;
  for (const Field policy : policies.items()) {
    check.oneOf(policy["resourceName"], {"cpu", "memory"}, Presence::required);
    check.unique(resources, policy["resourceName"], "the resource");
    const Field restart = policy["restartPolicy"];
    check.oneOf(restart, {"NotRequired", "RestartContainer"}, Presence::required);
    if (neverRestarts && restart.string() == "RestartContainer") {
      check.conflict(restart, "to restart a container that never restarts", "write \"NotRequired\"");
    }
  }
}

void checkRestartRules(Checker& check, const Field& container, ContainerRole role) {
  const Field policy = container["restartPolicy"];
  const Field rules = container["restartPolicyRules"];
  check.oneOf(
      policy, {"Always", "OnFailure", "Never"},
      isFilled(rules) && (role == ContainerRole::regular || check.atLeast(35)) ? Presence::required : Presence::ifSet);
  if (!policy) return;
  const bool restartsAll = check.atLeast(35) && check.gate("RestartAllContainersOnContainerExits");
  if (role == ContainerRole::init && policy.string() == "Always" && !restartsAll) check.forbid(rules, "on a sidecar");
  check.maxItems(rules, 20);
  for (const Field rule : rules.items()) {
    if (!restartsAll || rule["action"].string() != "RestartAllContainers")
      check.oneOf(rule["action"], {"Restart"}, Presence::required);
    if (!check.require(rule["exitCodes"])) continue;
    check.oneOf(rule["exitCodes"]["operator"], {"In", "NotIn"}, Presence::required);
    check.maxItems(rule["exitCodes"]["values"], 255);
  }
}

void checkRestartPolicy(Checker& check, const Field& container, ContainerRole role) {
  const Field policy = container["restartPolicy"];
  if (!policy && !container["restartPolicyRules"]) return;
  if (check.atLeast(34)) {
    // With the gate off, these versions drop what older ones refuse.
    if (check.gate("ContainerRestartRules")) checkRestartRules(check, container, role);
  } else if (role == ContainerRole::init) {
    check.oneOf(check.gated(policy, "SidecarContainers"), {"Always"}, Presence::ifSet);
  } else {
    check.forbid(policy, "on a container in this Kubernetes version", "move it to the pod spec");
  }
}

void checkImage(Checker& check, const PodContext& pod, const Field& container) {
  const Field image = container["image"];
  // The server lets this pass in a template.
  if (check.require(image, "name the image to run") && pod.owner == PodOwner::none &&
      trimmed(image.string()) != image.string()) {
    check.report(RuleId::invalidValue, image, "the image has white space around it",
                 "write " + quote(trimmed(image.string())));
  }
  check.oneOf(container["imagePullPolicy"], {"Always", "IfNotPresent", "Never"});
}

}  // namespace

void checkContainers(Checker& check, PodContext& pod) {
  check.require(pod.spec["containers"], "add at least one container");
  EntryIndex names;
  EntryIndex hostPorts;
  forEachContainer(pod.spec, [&](const Field& container, ContainerRole role) {
    check.uniqueText(names, container["name"], formats::dnsLabel, "the container name");
    checkImage(check, pod, container);
    check.oneOf(container["terminationMessagePolicy"], {"File", "FallbackToLogsOnError"});
    // Init containers run one at a time, so they may share host ports.
    if (role == ContainerRole::init) hostPorts = {};
    checkPorts(check, pod, container, role, hostPorts);
    checkEnvironment(check, pod, container);
    checkMounts(check, pod, container);
    checkRequirements(check, container["resources"], ResourceUse::container);
    checkClaims(check, pod, check.gated(container["resources"]["claims"], "DynamicResourceAllocation"));
    checkResizePolicy(check, pod, container, role);
    checkRestartPolicy(check, container, role);
    checkProbesAndHooks(check, pod, container, role);
  });
}

}  // namespace preroll::validate::server
