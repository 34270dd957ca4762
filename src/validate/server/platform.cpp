#include <algorithm>

#include "support/format.h"
#include "support/text.h"
#include "validate/server/pod.h"

namespace preroll::validate::server {
namespace {

bool isWindowsUser(std::string_view name) {
  if (std::ranges::any_of(name, [](unsigned char c) { return c < ' ' || c == 0x7F; })) return false;
  if (const std::size_t slash = name.find('\\'); slash != std::string_view::npos) {
    const std::string_view domain = name.substr(0, slash);
    const bool isNetBios = !domain.empty() && domain.size() <= 15 && domain.front() != '.' &&
                           domain.find_first_of("/:*?\"<>|") == std::string_view::npos;
    if (!isNetBios && !formats::subdomain.fits(lowercase(domain))) return false;
    name.remove_prefix(slash + 1);
  }
  return name.size() <= 104 && name.find_first_not_of(". ") != std::string_view::npos &&
         name.find_first_of("\"/\\:;|=,+*?<>@[]") == std::string_view::npos;
}

constexpr Format windowsUser{isWindowsUser, std::string_view::npos, RuleId::invalidName, "a Windows user name",
                             "write USER or DOMAIN\\USER"};

void checkWindowsOptions(Checker& check, const Field& options, std::string_view os) {
  if (!options) return;
  if (os == "linux") check.forbid(options, "in a Linux pod");
  check.text(options["gmsaCredentialSpecName"], formats::subdomain, Presence::ifSet);
  if (const Field credentials = options["gmsaCredentialSpec"]; credentials && check.require(credentials)) {
    check.maxLength(credentials, std::size_t{64} << 10);
  }
  check.text(options["runAsUserName"], windowsUser, Presence::ifSet);
}

void forbidOnWindows(Checker& check, const Field& field) { check.forbid(field, "in a Windows pod"); }

void checkLinuxOnlyFields(Checker& check, const Field& spec) {
  for (const std::string_view key : {"hostPID", "hostIPC"}) {
    if (spec[key].isTrue()) forbidOnWindows(check, spec[key]);
  }
  forbidOnWindows(check, spec["shareProcessNamespace"]);
  forbidOnWindows(check, check.gated(spec["hostUsers"], "UserNamespacesSupport"));
  const auto checkContext = [&](const Field& context) {
    for (const std::string_view key :
         {"seLinuxOptions", "seccompProfile", "appArmorProfile", "runAsUser", "runAsGroup", "fsGroup",
          "fsGroupChangePolicy", "sysctls", "supplementalGroups", "capabilities", "readOnlyRootFilesystem",
          "privileged", "allowPrivilegeEscalation", "procMount"}) {
      forbidOnWindows(check, context[key]);
    }
    if (context["procMount"] && !check.gate("ProcMountType")) {
      // The closed gate resets its value, but the field stays.
      check.conflict(context, "with procMount in a Windows pod", "remove procMount");
    }
    forbidOnWindows(check, check.gated(context["supplementalGroupsPolicy"], "SupplementalGroupsPolicy"));
    forbidOnWindows(check, check.gated(context["seLinuxChangePolicy"], "SELinuxChangePolicy"));
  };
  checkContext(spec["securityContext"]);
  forEachContainer(spec, [&](const Field& container, ContainerRole) { checkContext(container["securityContext"]); });
}

void checkHostProcesses(Checker& check, const Field& spec) {
  const Field shared = spec["securityContext"]["windowsOptions"]["hostProcess"];
  Field hostProcess;
  bool hasOrdinary = false;
  forEachContainer(spec, [&](const Field& container, ContainerRole) {
    const Field own = container["securityContext"]["windowsOptions"]["hostProcess"];
    if (own.boolean() && shared.boolean() && own.boolean() != shared.boolean()) {
      check.conflict(own, "to contradict the pod's own setting", "remove it, or make the two agree");
    } else if ((own ? own : shared).isTrue()) {
      hostProcess = own ? own : shared;
    } else {
      hasOrdinary = true;
    }
  });
  if (!hostProcess) return;
  if (hasOrdinary)
    check.conflict(hostProcess, "for only some of a pod's containers", "set it in the pod's securityContext");
  if (!spec["hostNetwork"].isTrue()) {
    check.report(RuleId::conflictingFields, spec["hostNetwork"], "host process containers need the host's network",
                 "set hostNetwork: true");
  }
}

}  // namespace

void checkPodPlatform(Checker& check, const PodContext& pod) {
  const Field& spec = pod.spec;
  if (spec["os"]) check.oneOf(spec["os"]["name"], {"linux", "windows"}, Presence::required);
  const std::string_view os = spec["os"]["name"].string();
  if (os == "windows") checkLinuxOnlyFields(check, spec);
  checkWindowsOptions(check, spec["securityContext"]["windowsOptions"], os);
  forEachContainer(spec, [&](const Field& container, ContainerRole) {
    checkWindowsOptions(check, container["securityContext"]["windowsOptions"], os);
  });
  checkHostProcesses(check, spec);
}

}  // namespace preroll::validate::server
