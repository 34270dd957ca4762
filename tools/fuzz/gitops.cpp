// The objects of Flux and Argo CD, followed into a small repository. Stand-ins answer for helm and kustomize.

#include "command.h"
#include "fuzz.h"

namespace {

const char* const web = R"(---
# Source: web/templates/web.yaml
apiVersion: apps/v1
kind: Deployment
metadata: {name: web, labels: {team: "${TEAM:=shop}"}}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec: {containers: [{name: main, image: "web:1"}]}
)";

struct Repository : preroll::fuzz::Workspace {
  Repository() {
    for (const char* name : {"helm", "kustomize"}) program(name, web);
    for (const std::string side : {"old", "new"}) {
      write(side + "/apps/web/web.yaml", web);
      write(side + "/apps/cart/config.json", R"({"name": "cart", "tag": 1})");
      write(side + "/charts/web/Chart.yaml", "{apiVersion: v2, name: web, version: 1.0.0}");
      write(side + "/charts/web/values.yaml", "tag: 1");
      write(side + "/charts/web/templates/web.yaml", web);
    }
  }
};

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace preroll;
  static const Repository repository;
  const std::string text = fuzz::asText(data, size);
  repository.write("new/root.yaml", text);
  const char* const source = "--source=https://git.example.com/shop/platform.git=new";
  const auto format = static_cast<report::Format>(size % 7);
  if (size % 2 == 0) {
    repository.run({"preroll", "lint", "new/root.yaml", "--jobs=1", source}, format);
  } else {
    // The change adds the last document.
    repository.write("old/root.yaml", text.substr(0, text.rfind("\n---")));
    repository.run({"preroll", "plan", "new/root.yaml", "--from=old/root.yaml", "--jobs=1", source}, format);
  }
  return 0;
}
