#include "support/format.h"
#include "support/text.h"
#include "validate/server/addresses.h"
#include "validate/server/pod.h"

namespace preroll::validate::server {
namespace {

void checkSleep(Checker& check, const PodContext& pod, const Field& sleep) {
  std::int64_t grace = pod.spec["terminationGracePeriodSeconds"].integer(30);
  if (grace < 0 && pod.owner == PodOwner::none) grace = 1;
  const Field seconds = sleep["seconds"];
  const bool allowsZero = check.atLeast(32) && check.gate("PodLifecycleSleepActionAllowZero");
  if (!check.range(seconds, allowsZero ? 0 : 1, unbounded, allowsZero ? Presence::ifSet : Presence::required)) return;
  if (seconds.integer(0) > grace && !check.isSuspect(pod.spec["terminationGracePeriodSeconds"])) {
    check.report(RuleId::outOfRange, seconds,
                 fmt::format("a sleep of {}s outlasts the pod's grace period of {}s", seconds.integer(0), grace),
                 "sleep less, or raise terminationGracePeriodSeconds");
  }
}

void checkAction(Checker& check, const PodContext& pod, const Field& action) {
  const std::string_view kind = action.key();
  if (!action) return;
  if (kind == "exec") {
    check.require(action["command"]);
  } else if (kind == "sleep") {
    if (check.gate("PodLifecycleSleepAction")) checkSleep(check, pod, action);
  } else {
    checkPortNumberOrName(check, action["port"], Presence::required);
    check.oneOf(action["scheme"], {"HTTP", "HTTPS"});
    for (const Field header : action["httpHeaders"].items())
      check.text(header["name"], formats::headerName, Presence::required);
  }
}

void checkProbe(Checker& check, const PodContext& pod, const Field& probe) {
  if (!probe) return;
  checkAction(check, pod, check.exactlyOne(probe, {"exec", "httpGet", "tcpSocket", "grpc"}));
  for (const std::string_view key : {"initialDelaySeconds", "timeoutSeconds", "periodSeconds", "failureThreshold"}) {
    check.notNegative(probe[key]);
  }
  const bool isReadiness = probe.key() == "readinessProbe";
  check.range(probe["successThreshold"], 1, isReadiness ? unbounded : 1, Presence::optional);
  const Field grace = probe["terminationGracePeriodSeconds"];
  if (isReadiness) check.forbid(grace, "on a readiness probe, which never stops a container");
  check.range(grace, 1, unbounded);
}

bool isLinuxSignal(std::string_view name) {
  if (name.starts_with("SIGRTMIN+") || name.starts_with("SIGRTMAX-")) {
    const std::string_view digits = name.substr(name.find_first_of("+-") + 1);
    const std::int64_t offset = parseInteger(digits).value_or(0);
    return offset >= 1 && offset <= (name.starts_with("SIGRTMIN") ? 15 : 14) && digits == std::to_string(offset);
  }
  return name.starts_with("SIG") &&
         isAmong(name.substr(3), {"ABRT", "ALRM",   "BUS",  "CHLD",   "CLD",   "CONT", "FPE",  "HUP",   "ILL",
                                  "INT",  "IO",     "IOT",  "KILL",   "PIPE",  "POLL", "PROF", "PWR",   "QUIT",
                                  "SEGV", "STKFLT", "STOP", "SYS",    "TERM",  "TRAP", "TSTP", "TTIN",  "TTOU",
                                  "URG",  "USR1",   "USR2", "VTALRM", "WINCH", "XCPU", "XFSZ", "RTMIN", "RTMAX"});
}

void checkStopSignal(Checker& check, const PodContext& pod, const Field& signal) {
  if (!signal) return;
  const Field os = pod.spec["os"];
  if (!os) {
    check.conflict(signal, "unless the pod names its operating system", "set os.name in the pod spec");
  } else if (os["name"].string() == "windows") {
    check.oneOf(signal, {"SIGKILL", "SIGTERM"}, Presence::ifSet);
  } else if (!isLinuxSignal(signal.string())) {
    check.report(RuleId::unsupportedValue, signal, quote(signal.string()) + " is not a Linux signal",
                 "write it like \"SIGTERM\"");
  }
}

}  // namespace

void checkProbesAndHooks(Checker& check, const PodContext& pod, const Field& container, ContainerRole role) {
  const Field policy = container["restartPolicy"];
  if (role == ContainerRole::init && check.gated(policy, "SidecarContainers").string() != "Always") {
    if (check.isSuspect(policy)) return;
    for (const std::string_view key : {"lifecycle", "livenessProbe", "readinessProbe", "startupProbe"}) {
      check.forbid(container[key], "on an init container",
                   "remove it, or make this a sidecar with restartPolicy: Always");
    }
    return;
  }
  for (const std::string_view key : {"livenessProbe", "readinessProbe", "startupProbe"})
    checkProbe(check, pod, container[key]);

  const Field lifecycle = container["lifecycle"];
  if (!lifecycle) return;
  for (const Field& hook : {lifecycle["postStart"], lifecycle["preStop"]}) {
    if (!hook) continue;
    // With its gate off, a sleep is dropped. From 1.30, so is a hook that holds nothing else.
    if (hook["sleep"] && !check.gate("PodLifecycleSleepAction")) {
      const Field action = check.atMostOne(hook, {"exec", "httpGet", "tcpSocket"});
      checkAction(check, pod, action);
      if (action || check.atLeast(30)) continue;
      check.report(RuleId::missingField, hook,
                   "this Kubernetes version drops sleep, which leaves the hook without an action",
                   "run the sleep command with exec");
    } else {
      checkAction(check, pod, check.exactlyOne(hook, {"exec", "httpGet", "tcpSocket", "sleep"}));
    }
  }
  checkStopSignal(check, pod, check.gated(lifecycle["stopSignal"], "ContainerStopSignals"));
}

}  // namespace preroll::validate::server
