#include <algorithm>
#include <array>

#include "rules/index/pod_spec.h"
#include "rules/rule.h"

namespace preroll::rules {
namespace {

bool isUnpinned(std::string_view image) {
  const std::string_view last = image.substr(image.rfind('/') + 1);
  if (last.find('@') != std::string_view::npos) return false;
  const std::size_t colon = last.find(':');
  if (colon != std::string_view::npos && last.substr(colon) != ":latest") return false;
  // No registry takes capitals in a path, so they mark a name that a build replaces; Istio replaces "auto".
  return !image.empty() && image != "auto" && !hasPlaceholder(image) && !image.starts_with("ko://") &&
         std::ranges::none_of(image, [](char c) { return c >= 'A' && c <= 'Z'; });
}

/// Whether the image is the bare name of its workload, which is how Skaffold, Tilt and kustomize are told where to put
/// the one that they build. A bare name can only be pulled if it is one of Docker Hub's official images.
bool isBuildPlaceholder(std::string_view image, std::string_view workload) {
  static constexpr std::array<std::string_view, 24> official = {
      "alpine",   "busybox",  "caddy",  "cassandra", "debian",    "elasticsearch", "ghost",  "haproxy",
      "httpd",    "influxdb", "kibana", "mariadb",   "memcached", "mongo",         "mysql",  "nginx",
      "postgres", "rabbitmq", "redis",  "registry",  "tomcat",    "traefik",       "ubuntu", "wordpress"};
  return image == workload && std::ranges::find(official, image) == official.end();
}

}  // namespace

void unpinnedImage(const Workload& workload, const Context& /*context*/, Findings& findings) {
  if (!workload.kind || workload.kind == plan::WorkloadKind::replicaSet) return;
  forEachContainer(workload.pod(), [&](const Field& container) {
    const Field image = container["image"];
    if (!isUnpinned(image.string()) || container["imagePullPolicy"].string() == "Never") return;
    if (isBuildPlaceholder(image.string(), workload.object->name)) return;
    findings.report("unpinned-image", image,
                    fmt::format("{} means whatever was pushed last: a new build starts no rollout, pods that start at "
                                "different times may differ, and undo cannot bring the old build back",
                                quote(image.string())),
                    "name a version tag or a digest");
  });
}

}  // namespace preroll::rules
