#include "harness/repository.h"

using namespace preroll;
using namespace preroll::testing;

namespace {

std::string widgetsWith(const std::string& field) {
  return R"(---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Widget, plural: widgets}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec: {type: object, properties: {)" +
         field + ": {type: integer}}}\n";
}

std::string widget(const std::string& name = "one") {
  return "---\napiVersion: example.com/v1\nkind: Widget\nmetadata: {name: " + name + "}\nspec: {size: 1}\n";
}

}  // namespace

TEST_CASE("each environment is judged by its own CRD") {
  const Repository repo;
  repo.write("staging/crd.yaml", widgetsWith("size"));
  repo.write("prod/crd.yaml", widgetsWith("count"));
  repo.write("staging/widget.yaml", widget());
  repo.write("prod/widget.yaml", widget());
  for (const std::string configuration : {"{}", "targets: [{path: staging}, {path: prod}]"}) {
    repo.write(".preroll.yaml", configuration);
    const Summary summary = repo.report("preroll lint");
    CHECK(summary.errors == "prod/widget.yaml:5:8\n");
    CHECK(summary.failing == "unknown-field spec.size\n");
  }
}

TEST_CASE("a target borrows the CRDs of its environment, and not those of another") {
  const Repository repo;
  repo.write("staging/crds/crd.yaml", widgetsWith("count"));
  repo.write("staging/apps/widget.yaml", widget());
  repo.write("prod/apps/widget.yaml", widget());
  repo.write(".preroll.yaml", "targets: [{path: staging/crds}, {path: staging/apps}, {path: prod/apps}]\n");
  const Summary summary = repo.report("preroll lint");
  CHECK(summary.errors == "staging/apps/widget.yaml:5:8\n");
  CHECK(summary.notes == "no-schema\n");
}

TEST_CASE("a kind without a schema gets one note") {
  const Repository repo;
  repo.write("widgets.yaml", widget("one") + widget("two"));
  CHECK(repo.report("preroll lint").notes == "no-schema\n");
}
