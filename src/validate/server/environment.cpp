#include "api/quantity.h"
#include "support/format.h"
#include "support/text.h"
#include "validate/server/metadata.h"
#include "validate/server/pod.h"

namespace preroll::validate::server {
namespace {

void checkFieldPath(Checker& check, const Field& source, DownwardUse use) {
  check.oneOf(source["apiVersion"], {"v1"});
  const Field field = source["fieldPath"];
  const std::string_view path = field.string();
  const std::size_t open = path.find("['");
  if (open != std::string_view::npos && path.ends_with("']") && path.size() >= open + 4) {
    const std::string_view map = path.substr(0, open);
    const std::string_view key = path.substr(open + 2, path.size() - open - 4);
    if (map == "metadata.labels" || map == "metadata.annotations") {
      check.textPart(field, key, map == "metadata.labels" ? formats::labelKey : formats::annotationKey);
      return;
    }
  }
  if (use == DownwardUse::file) {
    check.oneOf(field,
                {"metadata.name", "metadata.namespace", "metadata.uid", "metadata.labels", "metadata.annotations"},
                Presence::required);
  } else if (path == "status.hostIPs" && !check.gate("PodHostIPs")) {
    check.report(RuleId::unsupportedValue, field, "status.hostIPs needs the PodHostIPs feature gate",
                 "use \"status.hostIP\"");
  } else if (path != "spec.host") {  // an old name for spec.nodeName
    check.oneOf(field,
                {"metadata.name", "metadata.namespace", "metadata.uid", "metadata.labels['KEY']",
                 "metadata.annotations['KEY']", "spec.nodeName", "spec.serviceAccountName", "status.hostIP",
                 "status.hostIPs", "status.podIP", "status.podIPs"},
                Presence::required);
  }
}

void checkResourcePath(Checker& check, const Field& source, DownwardUse use) {
  if (use == DownwardUse::file) check.require(source["containerName"], "say which container's resources are meant");
  const std::string_view resource = source["resource"].string();
  if (!resource.starts_with("limits.hugepages-") && !resource.starts_with("requests.hugepages-") &&
      !check.oneOf(source["resource"],
                   {"limits.cpu", "limits.memory", "limits.ephemeral-storage", "requests.cpu", "requests.memory",
                    "requests.ephemeral-storage"},
                   Presence::required)) {
    return;
  }
  const auto divisor = api::Quantity::of(source["divisor"]);
  if (!divisor || *divisor == api::Quantity()) return;
  const std::string unit = divisor->canonical();
  const bool isCpu = resource.ends_with(".cpu");
  if (isCpu ? isAmong(unit, {"1", "1m"})
            : isAmong(unit, {"1", "1k", "1M", "1G", "1T", "1P", "1E", "1Ki", "1Mi", "1Gi", "1Ti", "1Pi", "1Ei"}))
    return;
  check.report(RuleId::unsupportedValue, source["divisor"],
               fmt::format("{} cannot be divided by {}", quote(resource), unit),
               isCpu ? "use 1 or 1m" : "use 1, or one of a unit such as 1k, 1Mi or 1Gi");
}

void checkVariableName(Checker& check, const Field& name, Presence presence) {
  if (formats::envName.fits(name.string())) return;
  const bool relaxed = check.atLeast(30) && check.gate("RelaxedEnvironmentVariableValidation");
  check.text(name, relaxed ? formats::relaxedEnvName : formats::envName, presence);
}

void checkFileKey(Checker& check, PodContext& pod, const Field& source) {
  check.text(source["key"], formats::relaxedEnvName, Presence::required);
  check.text(source["path"], formats::pathWithoutBacksteps, Presence::required);
  const Field volume = findVolume(check, pod, source["volumeName"]);
  // A volume with nothing but a name is an emptyDir.
  if (volume.members().size() > 1 && !volume["emptyDir"]) {
    check.conflict(source["volumeName"], "with a volume that is not an emptyDir", "name an emptyDir volume");
  }
}

void checkValueSource(Checker& check, PodContext& pod, const Field& valueFrom) {
  const Field source =
      valueFrom["fileKeyRef"] && check.gate("EnvFiles")
          ? check.exactlyOne(valueFrom,
                             {"fieldRef", "resourceFieldRef", "configMapKeyRef", "secretKeyRef", "fileKeyRef"})
          : check.exactlyOne(valueFrom, {"fieldRef", "resourceFieldRef", "configMapKeyRef", "secretKeyRef"});
  if (!source) return;
  if (source.key() == "fileKeyRef") {
    checkFileKey(check, pod, source);
  } else if (source.key().ends_with("KeyRef")) {
    check.text(source["name"], formats::subdomain, Presence::required);
    check.text(source["key"], formats::dataKey, Presence::required);
  } else {
    checkDownwardSource(check, source, DownwardUse::variable);
  }
}

}  // namespace

void checkDownwardSource(Checker& check, const Field& source, DownwardUse use) {
  if (!source) return;
  if (source.key() == "fieldRef") {
    checkFieldPath(check, source, use);
  } else {
    checkResourcePath(check, source, use);
  }
}

void checkEnvironment(Checker& check, PodContext& pod, const Field& container) {
  for (const Field variable : container["env"].items()) {
    checkVariableName(check, variable["name"], Presence::required);
    const Field valueFrom = variable["valueFrom"];
    if (!valueFrom) continue;
    if (isFilled(variable["value"])) check.conflict(valueFrom, "together with value", "keep only one of them");
    checkValueSource(check, pod, valueFrom);
  }
  for (const Field entry : container["envFrom"].items()) {
    checkVariableName(check, entry["prefix"], Presence::optional);
    const Field source = check.exactlyOne(entry, {"configMapRef", "secretRef"});
    if (source && check.require(source["name"])) checkNamePrefix(check, source["name"], formats::subdomain);
  }
}

}  // namespace preroll::validate::server
