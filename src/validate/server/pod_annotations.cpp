#include "manifest/variables.h"
#include "support/format.h"
#include "support/text.h"
#include "validate/server/pod.h"

namespace preroll::validate::server {
namespace {

constexpr std::string_view podSeccomp = "seccomp.security.alpha.kubernetes.io/pod";
constexpr std::string_view containerSeccomp = "container.seccomp.security.alpha.kubernetes.io/";
constexpr std::string_view containerAppArmor = "container.apparmor.security.beta.kubernetes.io/";
constexpr std::string_view localhost = "localhost/";

Field securityContextOf(const Field& spec, std::string_view containerName) {
  Field found;
  forEachContainer(spec, [&](const Field& container, ContainerRole) {
    if (container["name"].string() == containerName) found = container["securityContext"];
  });
  return found;
}

void checkAgreesWithProfile(Checker& check, const Field& annotation, const Field& profile) {
  if (!profile || check.isSuspect(annotation) || check.isSuspect(profile)) return;
  const std::string_view value = annotation.string();
  const std::string_view type = profile["type"].string();
  const bool agrees = type == "Localhost"
                          ? value.starts_with(localhost) &&
                                couldBeEqual(value.substr(localhost.size()), profile["localhostProfile"].string())
                      : type == "Unconfined" ? value == "unconfined"
                                             : value.ends_with("/default") && !value.starts_with(localhost);
  if (agrees || hasVariable(value)) return;
  check.report(RuleId::conflictingFields, profile["type"],
               fmt::format("{} disagrees with the annotation {}", profile.key(), annotation.key()),
               "remove the annotation, which the field replaces");
}

void checkSeccomp(Checker& check, const Field& annotation, const Field& context) {
  const std::string_view value = annotation.string();
  if (value.starts_with(localhost)) {
    check.textPart(annotation, value.substr(localhost.size()), formats::relativePath);
  } else {
    check.oneOf(annotation, {"runtime/default", "docker/default", "unconfined", "localhost/PATH"}, Presence::ifSet);
  }
  checkAgreesWithProfile(check, annotation, context["seccompProfile"]);
}

void checkAppArmor(Checker& check, const Field& spec, const Field& annotation) {
  const std::string_view container = annotation.key().substr(containerAppArmor.size());
  checkContainerIsDeclared(check, spec, annotation, container, Aim::key);
  if (!annotation.string().starts_with(localhost))
    check.oneOf(annotation, {"runtime/default", "unconfined", "localhost/NAME"});
  const Field own = securityContextOf(spec, container)["appArmorProfile"];
  // A Pod's annotation is copied into its container's profile, so it cannot disagree with the pod's.
  const bool inherits = !own && check.object().kind != "Pod";
  checkAgreesWithProfile(check, annotation, inherits ? spec["securityContext"]["appArmorProfile"] : own);
}

void checkDeletionCost(Checker& check, const Field& annotation) {
  const std::string_view text = annotation.string();
  const auto cost = parseInteger(text);
  if (cost && *cost >= -maxInt32 - 1 && *cost <= maxInt32 && !text.starts_with('+') &&
      (text == "0" || !text.starts_with('0')))
    return;
  check.report(RuleId::invalidValue, annotation, quote(text) + " is not a deletion cost",
               "write a 32-bit integer in quotes, such as \"100\"");
}

}  // namespace

void checkPodAnnotations(Checker& check, const PodContext& pod) {
  const bool fieldsAreRead = pod.owner != PodOwner::statefulSet || check.atLeast(34);
  for (const Field annotation : pod.annotations.members()) {
    const std::string_view key = annotation.key();
    if (!check.isSent(annotation) || check.isSuspect(annotation)) continue;
    if (key == podSeccomp) {
      checkSeccomp(check, annotation, fieldsAreRead ? pod.spec["securityContext"] : Field());
    } else if (key.starts_with(containerSeccomp)) {
      checkSeccomp(check, annotation,
                   fieldsAreRead ? securityContextOf(pod.spec, key.substr(containerSeccomp.size())) : Field());
    } else if (key.starts_with(containerAppArmor)) {
      checkAppArmor(check, pod.spec, annotation);
    } else if (key == "controller.kubernetes.io/pod-deletion-cost") {
      if (check.gate("PodDeletionCost")) checkDeletionCost(check, annotation);
    } else if (key == "kubernetes.io/config.mirror") {
      check.require(pod.spec["nodeName"], "name the node, or remove the annotation that marks a mirror pod");
    }
  }
}

}  // namespace preroll::validate::server
