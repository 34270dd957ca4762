#include "rules/rule.h"

namespace preroll::rules {
namespace {

/// A type of volume that the API still has.
struct RemovedPlugin {
  std::string_view key;
  int since;  ///< The first minor version whose kubelet lacks it.
};

constexpr RemovedPlugin removedPlugins[] = {{"photonPersistentDisk", 16},
                                            {"scaleIO", 22},
                                            {"flocker", 25},
                                            {"quobyte", 25},
                                            {"storageos", 25},
                                            {"glusterfs", 26},
                                            {"cephfs", 31},
                                            {"rbd", 31}};

void checkSource(const Field& source, const api::Server& server, Warnings& warnings) {
  const auto report = [&](std::string_view key, int since, std::string help) {
    warnings.report(RuleId::volumeRefused, source[key],
                    fmt::format("since Kubernetes 1.{} the kubelet does not mount {} volumes, so each pod that uses "
                                "this one waits in ContainerCreating",
                                since, key),
                    std::move(help));
  };
  if (server.atLeast(33) && source["gitRepo"] && !server.gate("GitRepoVolumeDriver"))
    report("gitRepo", 33, "clone the repository into an emptyDir with an init container");
  for (const RemovedPlugin& plugin : removedPlugins) {
    if (server.atLeast(plugin.since) && source[plugin.key])
      report(plugin.key, plugin.since, "use the CSI driver of that storage");
  }
}

}  // namespace

void volumeRefused(const Entry& entry, const Context& context, Warnings& warnings) {
  if (entry.object->is("", "PersistentVolume")) checkSource((*entry.object)["spec"], context.options.server, warnings);
  if (entry.workload == nullptr) return;
  for (const Field volume : entry.workload->pod()["volumes"].items())
    checkSource(volume, context.options.server, warnings);
}

}  // namespace preroll::rules
