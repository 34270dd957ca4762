#include "support/format.h"
#include "support/text.h"
#include "validate/server/pod.h"

namespace preroll::validate::server {
namespace {

void checkId(Checker& check, const Field& id) { check.range(id, 0, maxInt32); }

/// A `seccompProfile` or an `appArmorProfile`.
void checkProfile(Checker& check, const Field& profile) {
  if (!profile || !check.oneOf(profile["type"], {"RuntimeDefault", "Unconfined", "Localhost"}, Presence::required))
    return;
  const Field name = profile["localhostProfile"];
  if (profile["type"].string() != "Localhost") {
    if (name) check.conflict(name, "unless type is \"Localhost\"", "remove it, or change the type");
  } else if (profile.key() == "seccompProfile") {
    if (!name) check.require(name, "give the profile's path below the kubelet's seccomp folder");
    check.text(name, formats::relativePath);
  } else if (check.require(name) && check.maxLength(name, 4095) && trimmed(name.string()) != name.string()) {
    check.report(RuleId::invalidValue, name, "the profile's name has white space around it", "remove it");
  }
}

void checkSharedSettings(Checker& check, const Field& context) {
  checkId(check, context["runAsUser"]);
  checkId(check, context["runAsGroup"]);
  checkProfile(check, context["seccompProfile"]);
  checkProfile(check, context["appArmorProfile"]);
}

/// The pod setting that gives the host's namespace to this sysctl, if any.
std::string_view hostSettingOf(std::string_view name) {
  if (name.starts_with("net.") || name.starts_with("net/")) return "hostNetwork";
  std::string dotted(name);
  for (char& c : dotted) c = c == '/' ? '.' : c;
  const bool isIpc =
      dotted.starts_with("fs.mqueue.") ||
      isAmong(dotted, {"kernel.sem", "kernel.shm", "kernel.shmall", "kernel.shmmax", "kernel.shmmni",
                       "kernel.shm_rmid_forced", "kernel.msg", "kernel.msgmax", "kernel.msgmnb", "kernel.msgmni"});
  return isIpc ? "hostIPC" : "";
}

void checkSysctls(Checker& check, const Field& spec, const Field& sysctls) {
  EntryIndex names;
  for (const Field sysctl : sysctls.items()) {
    const Field name = sysctl["name"];
    if (!check.uniqueText(names, name, formats::sysctlName, "the sysctl")) continue;
    if (const std::string_view setting = hostSettingOf(name.string()); spec[setting].isTrue()) {
      check.report(RuleId::conflictingFields, name,
                   fmt::format("with {}, {} would change the node itself", setting, name.string()),
                   "remove one of them");
    }
  }
}

void checkPodContext(Checker& check, const Field& spec, const Field& context) {
  checkSharedSettings(check, context);
  checkId(check, context["fsGroup"]);
  for (const Field group : context["supplementalGroups"].items()) checkId(check, group);
  check.oneOf(context["fsGroupChangePolicy"], {"Always", "OnRootMismatch"}, Presence::ifSet);
  check.oneOf(check.gated(context["supplementalGroupsPolicy"], "SupplementalGroupsPolicy"), {"Merge", "Strict"},
              Presence::ifSet);
  const Field relabelling = check.gated(context["seLinuxChangePolicy"], "SELinuxChangePolicy");
  if (relabelling.string() != "MountOption" || !check.gate("SELinuxMount"))
    check.oneOf(relabelling, {"Recursive"}, Presence::ifSet);
  checkSysctls(check, spec, context["sysctls"]);
}

void checkContainerContext(Checker& check, const Field& context, bool hostUsers) {
  checkSharedSettings(check, context);
  const Field procMount = check.gated(context["procMount"], "ProcMountType");
  check.oneOf(procMount, {"Default", "Unmasked"}, Presence::ifSet);
  if (procMount.string() == "Unmasked" && hostUsers && check.atLeast(30)) {
    check.conflict(procMount, "to unmask /proc in the host's user namespace", "set hostUsers: false in the pod spec");
  }
  const Field escalation = context["allowPrivilegeEscalation"];
  if (escalation.boolean().value_or(true)) return;
  if (context["privileged"].isTrue() || hasItem(context["capabilities"]["add"], "CAP_SYS_ADMIN")) {
    check.report(RuleId::conflictingFields, escalation,
                 "allowPrivilegeEscalation cannot be false in a container that is privileged or has CAP_SYS_ADMIN",
                 "remove it, or take the privilege away");
  }
}

void checkOwnUserNamespace(Checker& check, const Field& spec) {
  for (const std::string_view key : {"hostNetwork", "hostPID", "hostIPC"}) {
    if (!spec[key].isTrue()) continue;
    if (key == "hostNetwork" && check.atLeast(35) && check.gate("UserNamespacesHostNetworkSupport")) continue;
    check.conflict(spec[key], "with hostUsers: false", "remove one of them");
  }
  if (!check.atLeast(34)) return;
  forEachContainer(spec, [&](const Field& container, ContainerRole) {
    check.forbid(container["volumeDevices"], "with hostUsers: false");
  });
}

}  // namespace

void checkPodSecurity(Checker& check, const PodContext& pod) {
  const Field& spec = pod.spec;
  if (const Field context = spec["securityContext"]) checkPodContext(check, spec, context);
  if (spec["shareProcessNamespace"].isTrue() && spec["hostPID"].isTrue()) {
    check.conflict(spec["shareProcessNamespace"], "with hostPID", "remove one of them");
  }
  const bool hostUsers = check.gated(spec["hostUsers"], "UserNamespacesSupport").boolean().value_or(true);
  if (!hostUsers) checkOwnUserNamespace(check, spec);
  forEachContainer(spec, [&](const Field& container, ContainerRole) {
    if (const Field context = container["securityContext"])
      checkContainerContext(check, context, hostUsers && !check.isSuspect(spec["hostUsers"]));
  });
}

}  // namespace preroll::validate::server
