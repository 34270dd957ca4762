// The objects of Flux and Argo CD, followed into a small repository. helm and kustomize are not run.

#include "command.h"
#include "fuzz.h"
#include "support/format.h"

namespace {

void writeSide(const preroll::fuzz::Workspace& workspace, const std::string& side, std::string_view root, int tag) {
  workspace.write(side + "/root.yaml", root);
  workspace.write(side + "/apps/web/web.yaml", fmt::format(R"(apiVersion: apps/v1
kind: Deployment
metadata: {{name: web, labels: {{team: "${{TEAM:=shop}}"}}}}
spec:
  selector: {{matchLabels: {{app: web}}}}
  template:
    metadata: {{labels: {{app: web}}}}
    spec: {{containers: [{{name: main, image: "web:{}"}}]}}
)",
                                                           tag));
  workspace.write(side + "/apps/cart/config.json", fmt::format(R"({{"name": "cart", "tag": {}}})", tag));
  workspace.write(side + "/charts/web/Chart.yaml", "{apiVersion: v2, name: web, version: 1.0.0}");
  workspace.write(side + "/charts/web/values.yaml", fmt::format("tag: {}", tag));
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace preroll;
  const std::string text = fuzz::asText(data, size);
  static const fuzz::Workspace workspace;
  // Every other input also adds its last document.
  writeSide(workspace, "old", size % 2 == 0 ? text : text.substr(0, text.rfind("\n---")), 1);
  writeSide(workspace, "new", text, 2);
  workspace.run(
      {"preroll", "plan", "new", "--from=old", "--jobs=1", "--source=https://git.example.com/shop/platform.git=new"},
      static_cast<report::Format>(size % 7));
  return 0;
}
