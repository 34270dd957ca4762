#include "validate/structure/kinds.h"

#include <algorithm>

#include "api/schema.h"
#include "support/format.h"
#include "support/text.h"

namespace preroll::validate {
namespace {

struct Removal {
  char apiVersion[40];
  char kind[24];  ///< Empty for every kind that no earlier row names.
  int minor;
};

constexpr Removal removals[] = {
    {"admissionregistration.k8s.io/v1beta1", "", 22},
    {"apiextensions.k8s.io/v1beta1", "", 22},
    {"apiregistration.k8s.io/v1beta1", "", 22},
    {"apps/v1beta1", "", 16},
    {"apps/v1beta2", "", 16},
    {"authentication.k8s.io/v1beta1", "TokenReview", 22},
    {"authorization.k8s.io/v1beta1", "", 22},
    {"autoscaling/v2beta1", "", 25},
    {"autoscaling/v2beta2", "", 26},
    {"batch/v1beta1", "", 25},
    {"batch/v2alpha1", "", 21},
    {"certificates.k8s.io/v1beta1", "", 22},
    {"coordination.k8s.io/v1beta1", "", 22},
    {"discovery.k8s.io/v1beta1", "", 25},
    {"events.k8s.io/v1beta1", "", 25},
    {"extensions/v1beta1", "Ingress", 22},
    {"extensions/v1beta1", "", 16},
    {"flowcontrol.apiserver.k8s.io/v1beta1", "", 26},
    {"flowcontrol.apiserver.k8s.io/v1beta2", "", 29},
    {"flowcontrol.apiserver.k8s.io/v1beta3", "", 32},
    {"networking.k8s.io/v1beta1", "", 22},
    {"node.k8s.io/v1beta1", "", 25},
    {"policy/v1beta1", "", 25},
    {"rbac.authorization.k8s.io/v1beta1", "", 22},
    {"scheduling.k8s.io/v1beta1", "", 22},
    {"storage.k8s.io/v1beta1", "CSIStorageCapacity", 27},
    {"storage.k8s.io/v1beta1", "", 22},
};

/// The best version to name instead: the newest that is served, and in the object's own group if there is one.
const api::Kind* servedVersion(std::string_view name, std::string_view group, int minor) {
  const api::Kind* best = nullptr;
  const auto rank = [&](const api::Kind& kind) {
    return std::pair(kind.group == group, std::string_view(kind.version).size() == 2);
  };
  for (const api::Kind& kind : api::kindsNamed(name)) {
    if (kind.served.has(minor) && (best == nullptr || rank(kind) >= rank(*best))) best = &kind;
  }
  return best;
}

/// Whether no CRD can define this group, or it is a slip for the group of the built-in kind that the object names.
bool cannotBeCustom(const Object& object) {
  if (object.group.find('.') == std::string_view::npos) return true;
  if (std::ranges::any_of(api::allKinds(), [&](const api::Kind& kind) { return object.group == kind.group; })) {
    return true;
  }
  return object.group.ends_with(".k8s.io") && std::ranges::any_of(api::kindsNamed(object.kind), [&](const auto& kind) {
           const std::string_view group = kind.group;
           const std::string_view stem = object.group.substr(0, object.group.find('.'));
           return group == stem || (group.size() > 20 && closest(object.group, std::span(&group, 1)));
         });
}

std::string adviceFor(const Object& object, const api::Kind* replacement) {
  if (replacement == nullptr) return "enforce the same through Pod Security admission, with labels on the namespace";
  std::string advice = "use " + replacement->apiVersion();
  if (object.kind == "Ingress") return advice + ", which needs a pathType, and names backends under `service`";
  if (std::string_view(replacement->group) == "apps" && !object["spec"]["selector"])
    advice += ", and add spec.selector";
  return advice;
}

bool reportRemoved(const api::Kind* replacement, int minor, Findings& findings) {
  const Object& object = findings.object();
  const Removal* removal = std::ranges::find_if(removals, [&](const Removal& row) {
    return object.apiVersion == row.apiVersion && (row.kind[0] == '\0' || object.kind == row.kind);
  });
  if (removal == std::end(removals) || removal->minor > minor) return false;
  // Some of those versions came back for kinds that are newer than every covered version.
  const bool isOld = replacement != nullptr && replacement->served.has(api::Version::oldestMinor);
  if (!isOld && object.kind != "PodSecurityPolicy") return false;
  findings.report(RuleId::removedApi, object["apiVersion"],
                  fmt::format("{} {} was removed in Kubernetes 1.{}", object.apiVersion, object.kind, removal->minor),
                  adviceFor(object, replacement));
  return true;
}

void reportUnknownKind(int minor, Findings& findings) {
  const Object& object = findings.object();
  std::vector<std::string_view> names;
  for (const api::Kind& kind : api::allKinds()) {
    if (kind.served.has(minor)) names.emplace_back(kind.name);
  }
  std::string help = "if it is a custom resource, its apiVersion is the group and version that its CRD gives";
  if (const auto meant = closest(object.kind, names)) {
    const std::string version = servedVersion(*meant, object.group, minor)->apiVersion();
    help = fmt::format("did you mean {}{}?", *meant, version == object.apiVersion ? "" : ", in " + version);
  }
  findings.report(RuleId::unknownKind, object["kind"],
                  fmt::format("{} has no kind {}", quote(object.apiVersion), quote(object.kind)), help);
}

}  // namespace

bool reportUnservedKind(const api::Server& server, Findings& findings) {
  const Object& object = findings.object();
  if (!cannotBeCustom(object)) return false;
  const int minor = server.version.minor;
  const api::Kind* replacement = servedVersion(object.kind, object.group, minor);
  if (reportRemoved(replacement, minor, findings)) return true;
  if (api::kindsNamed(object.kind).empty()) {
    reportUnknownKind(minor, findings);
    return true;
  }
  const api::Kind* exact = api::findKind(object);
  if (server.opensAllGates && exact != nullptr && exact->served.bits == 0) return false;
  const int since = exact != nullptr ? exact->served.firstAfter(minor) : 0;
  std::string help =
      "alpha and beta APIs are off by default; if the cluster has this one, pass its OpenAPI to --schema";
  if (since != 0) help = fmt::format("it came in 1.{}: set --kubernetes-version if the cluster is that new", since);
  if (replacement != nullptr) help = adviceFor(object, replacement);
  findings.report(RuleId::unknownKind, object["apiVersion"],
                  fmt::format("Kubernetes 1.{} does not serve {} in {}", minor, object.kind, quote(object.apiVersion)),
                  help);
  return true;
}

}  // namespace preroll::validate
