#include <algorithm>
#include <array>

#include "api/pod.h"
#include "manifest/variables.h"
#include "rules/pod_spec.h"
#include "rules/rule.h"
#include "support/text.h"

namespace preroll::rules {
namespace {

/// Some registries publish a repository for each release, as in "server-cu124.2-3".
bool spellsVersion(std::string_view name) {
  for (std::size_t at = 1; at + 1 < name.size(); ++at) {
    if (name[at] == '.' && isDigit(name[at - 1]) && isDigit(name[at + 1])) return true;
  }
  return false;
}

/// Whether the image only lends a shell to a script in the manifest, which a revision does record.
bool isOnlyShell(const Field& container) {
  const std::string_view image = container["image"].string();
  return (image == "busybox" || image == "busybox:latest") && (container["command"] || container["args"]);
}

bool isUnpinned(std::string_view image) {
  const api::Image parts(image);
  if (parts.baseName == "pause" || parts.hasDigest || !parts.isLatest() || spellsVersion(parts.baseName)) return false;
  // No registry takes capitals in a path, so they mark a name that a build replaces; Istio replaces "auto".
  return !image.empty() && image != "auto" && !hasPlaceholder(image) && !image.starts_with("ko://") &&
         std::ranges::none_of(image, isUpper);
}

/// Whether the image is a bare word of its workload's name, which is how Skaffold, Tilt and kustomize are told where to
/// put the one that they build. A bare name can only be pulled if it is one of Docker Hub's official images.
bool isBuildPlaceholder(std::string_view image, std::string_view workload) {
  static constexpr std::array<std::string_view, 28> official = {
      "alpine",   "busybox", "caddy",    "cassandra", "debian",  "elasticsearch", "ghost",
      "haproxy",  "httpd",   "influxdb", "kibana",    "mariadb", "memcached",     "mongo",
      "mysql",    "nginx",   "node",     "php",       "python",  "golang",        "postgres",
      "rabbitmq", "redis",   "registry", "tomcat",    "traefik", "ubuntu",        "wordpress"};
  image = image.substr(0, image.find(":latest"));
  return workload.find(image) != std::string_view::npos && !isAmong(image, official);
}

}  // namespace

void unpinnedImage(const Workload& workload, const Context& /*context*/, Warnings& warnings) {
  if (!workload.kind || workload.kind == plan::WorkloadKind::replicaSet) return;
  if (workload.object->annotation("image.openshift.io/triggers")) return;  // OpenShift writes a digest in.
  forEachContainer(workload.pod(), [&](const Field& container) {
    const Field image = container["image"];
    if (!isUnpinned(image.string()) || container["imagePullPolicy"].string() == "Never") return;
    if (isBuildPlaceholder(image.string(), workload.object->name) || isOnlyShell(container)) return;
    warnings.report(RuleId::unpinnedImage, image,
                    fmt::format("{} means whatever was pushed last: a new build starts no rollout, pods that start at "
                                "different times may differ, and undo cannot bring the old build back",
                                quote(image.string())),
                    "name a version tag or a digest");
  });
}

}  // namespace preroll::rules
