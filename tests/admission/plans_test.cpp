// What admission does to a whole run: to its plans, its gates and its deletions.

#include "harness/repository.h"

using namespace preroll::testing;

namespace {

std::string withRequest(const std::string& image, const std::string& strategy = "RollingUpdate") {
  return deployment("web", image) + "          resources: {requests: {cpu: 500m}}\n  strategy: {type: " + strategy +
         "}\n";
}

std::string quota(const std::string& used) {
  return "{apiVersion: v1, kind: ResourceQuota, metadata: {name: team, namespace: default}, spec: {hard: "
         "{requests.cpu: 2}}, status: {used: {requests.cpu: " +
         used + "}}}\n";
}

/// The outcome of the first plan, and the fewest pods that stay available.
std::string forecast(const Repository& repo, const std::string& flags) {
  return repo.shell("preroll plan new.yaml --from old.yaml --format json " + flags +
                    R"sh( | jq -j '.plans[0] | "\(.outcome) \(.bounds.minAvailable)"')sh");
}

}  // namespace

TEST_CASE("refused pods stall a rolling update with its old pods, and Recreate with none") {
  const Repository repo;
  for (const auto& [strategy, stall] : {std::pair{"RollingUpdate", "stalled 2"}, {"Recreate", "stalled 0"}}) {
    repo.write("old.yaml", withRequest("app:1", strategy));
    repo.write("new.yaml", withRequest("app:2", strategy));
    CHECK(forecast(repo, "--pod-security baseline").starts_with("complete"));
    CHECK(forecast(repo, "--pod-security restricted") == stall);
    CHECK(forecast(repo, "--pod-security restricted --rule pods-refused=off") == stall);
  }
}

TEST_CASE("a namespace's own level outranks the assumed one") {
  const Repository repo;
  repo.write("web.yaml", deployment("web"));
  repo.write(".preroll.yaml", "podSecurity: restricted\n");
  CHECK(repo.report("preroll lint").warnings == "pods-refused web\n");
  repo.write(".known",
             "{apiVersion: v1, kind: Namespace, metadata: {name: default, labels: "
             "{pod-security.kubernetes.io/enforce: baseline}}}");
  CHECK(repo.report("preroll lint --cluster .known").warnings.empty());
}

TEST_CASE("a quota's reported use counts the workload's own pods once") {
  const Repository repo;
  repo.write("old.yaml", withRequest("app:1"));
  repo.write("new.yaml", withRequest("app:2"));
  repo.write("room.yaml", quota("1500m"));
  repo.write("full.yaml", quota("1600m"));
  CHECK(forecast(repo, "--cluster room.yaml") == "complete 2");
  CHECK(forecast(repo, "--cluster full.yaml") == "stalled 2");
}

TEST_CASE("a policy judges a deletion only where the applier deletes") {
  const Repository repo;
  repo.write("old.yaml", deployment("web") + "---\n" + deployment("db"));
  repo.write("new.yaml", deployment("web"));
  repo.write("policy.yaml", R"(apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: keep}
spec:
  matchConstraints:
    resourceRules: [{apiGroups: [apps], apiVersions: [v1], resources: [deployments], operations: [DELETE]}]
  validations: [{expression: "object != null || oldObject.metadata.name != 'db'"}]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: keep}
spec: {policyName: keep, validationActions: [Deny]}
)");
  const std::string plan = "preroll plan new.yaml --from old.yaml --cluster policy.yaml";
  CHECK(repo.report(plan).failing.empty());
  CHECK(repo.report(plan + " --applier flux").failing == "denied-by-policy metadata.name\n");
}

TEST_CASE("kubectl needs a new Namespace before its objects, where Flux sorts them") {
  const Repository repo;
  const std::string space = "---\n{apiVersion: v1, kind: Namespace, metadata: {name: shop}}\n";
  const std::string config = "---\n{apiVersion: v1, kind: ConfigMap, metadata: {name: a, namespace: shop}}\n";
  repo.write("early.yaml", space + config);
  repo.write("late.yaml", config + space);
  repo.write("without.yaml", "{apiVersion: v1, kind: Namespace, metadata: {name: default}}");
  CHECK(repo.report("preroll lint early.yaml --cluster without.yaml").failing.empty());
  CHECK(repo.report("preroll lint late.yaml --cluster without.yaml").failing ==
        "applied-too-late metadata.namespace\n");
  CHECK(repo.report("preroll lint late.yaml --cluster without.yaml --applier flux").failing.empty());
  CHECK(repo.report("preroll lint late.yaml").warnings == "applied-too-late a\n");
  CHECK(repo.report("preroll lint late.yaml --cluster early.yaml").outcome.status == 0);
}

TEST_CASE("the names of files give no order in a kustomization's folder") {
  const Repository repo;
  repo.write("shop/config.yaml", "{apiVersion: v1, kind: ConfigMap, metadata: {name: a, namespace: shop}}");
  repo.write("shop/namespace.yaml", "{apiVersion: v1, kind: Namespace, metadata: {name: shop}}");
  CHECK(repo.report("preroll lint shop").warnings == "applied-too-late a\n");
  repo.write("shop/kustomization.yaml", "resources: [config.yaml, namespace.yaml");
  CHECK(repo.report("preroll lint .").warnings.empty());
  CHECK(repo.report("preroll lint shop/config.yaml shop/namespace.yaml").warnings == "applied-too-late a\n");
}

TEST_CASE("only a bare pod fails for an account that kubectl makes after it") {
  const Repository repo;
  const std::string account = "---\n{apiVersion: v1, kind: ServiceAccount, metadata: {name: app}}\n";
  repo.write(
      "pod.yaml",
      "---\n{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {serviceAccountName: app, containers: [{name: "
      "a, image: 'app:1'}]}}\n" +
          account);
  repo.write("web.yaml", deployment("web") + "      serviceAccountName: app\n" + account);
  repo.write("known.yaml", "{apiVersion: v1, kind: ServiceAccount, metadata: {name: default, namespace: default}}");
  CHECK(repo.report("preroll lint pod.yaml --cluster known.yaml").failing ==
        "applied-too-late spec.serviceAccountName\n");
  const Summary workload = repo.report("preroll lint web.yaml --cluster known.yaml");
  CHECK(workload.failing.empty());
  CHECK(workload.warnings.empty());
}
