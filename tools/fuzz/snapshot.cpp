// What --cluster reads, with admission and the scheduler's model behind it, and what a snapshot keeps of an object.

#include "command.h"
#include "fuzz.h"
#include "manifest/reader.h"
#include "support/format.h"
#include "targets/live/snapshot_items.h"

namespace {

std::string workloads(int tag) {
  std::string text;
  for (const char* kind : {"Deployment", "StatefulSet", "DaemonSet"}) {
    text += fmt::format(R"(---
apiVersion: apps/v1
kind: {0}
metadata: {{name: web, namespace: shop}}
spec:
  {1}
  selector: {{matchLabels: {{app: web, kind: {0}}}}}
  template:
    metadata: {{labels: {{app: web, kind: {0}}}}}
    spec:
      topologySpreadConstraints:
        - {{maxSkew: 1, topologyKey: topology.kubernetes.io/zone, whenUnsatisfiable: DoNotSchedule,
            labelSelector: {{matchLabels: {{kind: {0}}}}}}}
      volumes: [{{name: data, persistentVolumeClaim: {{claimName: data}}}}]
      containers: [{{name: main, image: "web:{2}", resources: {{requests: {{cpu: {2}00m}}}}}}]
)",
                        kind, std::string_view(kind) == "DaemonSet" ? "" : "replicas: 3", tag);
  }
  return text;
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace preroll;
  const std::string text = fuzz::asText(data, size);
  const Manifest manifest = parseManifest("cluster.json", text);
  for (const Object& object : manifest.objects) {
    const std::optional<std::string> item = targets::snapshotItemOf(object);
    if (item && item->find('\n') != std::string::npos) std::abort();  // A snapshot has an item a line.
  }

  static const fuzz::Workspace workspace;
  workspace.write("old.yaml", workloads(4));
  workspace.write("new.yaml", workloads(6));
  workspace.write("cluster.json", text);
  workspace.run({"preroll", "plan", "new.yaml", "--from=old.yaml", "--cluster=cluster.json", "--jobs=1"},
                static_cast<report::Format>(size % 7));
  return 0;
}
