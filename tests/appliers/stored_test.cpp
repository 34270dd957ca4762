#include "api/stored.h"

#include "appliers/applier.h"
#include "appliers/request/send.h"
#include "harness/catch.h"
#include "manifest/reader.h"
#include "support/format.h"

namespace preroll::api {
namespace {

using Strings = std::vector<std::string>;

Manifest deployment(std::string_view pod, std::string_view spec = {}, std::string_view metadata = {}) {
  return parseManifest("", fmt::format("apiVersion: apps/v1\nkind: Deployment\nmetadata: {{name: a, {}}}\n"
                                       "spec: {{template: {{spec: {{{}}}}}, {}}}",
                                       metadata, pod, spec));
}

Object storedAfter(const appliers::Pair& pair, const Server& server, Arena& arena) {
  Diagnostics diagnostics;
  return appliers::send(appliers::kubectlStep(pair, server.applyMode), server, {}, arena, diagnostics).stored;
}

/// The labels of what differs in the template after applying one pod spec over another.
Strings causes(std::string_view was, std::string_view is, Quantities quantities = Quantities::byValue) {
  const Manifest before = deployment(was);
  const Manifest after = deployment(is);
  Arena arena;
  const Object old = storedAfter({.after = &before.objects.at(0)}, {}, arena);
  const Object applied = storedAfter({&before.objects.at(0), &after.objects.at(0)}, {}, arena);
  Strings labels;
  for (const Difference& difference :
       differences(old["spec"]["template"], applied["spec"]["template"], "spec.template"_path, quantities)) {
    labels.push_back(difference.label.text());
  }
  return labels;
}

std::int64_t replicasAfter(const Manifest& before, ApplyMode mode = ApplyMode::clientSide) {
  const Manifest after = deployment("");
  Arena arena;
  return storedAfter({&before.objects.at(0), &after.objects.at(0)}, {.applyMode = mode}, arena)["spec"]["replicas"]
      .integer(-1);
}

}  // namespace

TEST_CASE("defaults and zero values change nothing, unless the server keeps the zero") {
  const std::string_view plain = "containers: [{name: c, image: 'c:1'}]";
  CHECK(causes(plain,
               "hostNetwork: false, securityContext: {}, volumes: [], dnsPolicy: '', nodeSelector: null, containers: "
               "[{name: c, image: 'c:1', imagePullPolicy: IfNotPresent, resources: {limits: {}}}]")
            .empty());
  CHECK(causes(plain, "containers: [{name: c, image: 'c:1', securityContext: {}}]") ==
        Strings{"containers[c].securityContext"});
  CHECK(causes("", "automountServiceAccountToken: false") == Strings{"automountServiceAccountToken"});
  CHECK(causes("", "enableServiceLinks: true") == Strings{"enableServiceLinks"});
  CHECK(causes("serviceAccount: a", "serviceAccountName: a").empty());
}

TEST_CASE("an apply keeps the pull policy that the old tag defaulted") {
  CHECK(causes("containers: [{name: c, image: c}]", "containers: [{name: c, image: 'c:1'}]") ==
        Strings{"containers[c].image"});
}

TEST_CASE("only an image that parses is pulled every time") {
  const auto isAlways = [](std::string_view image) {
    return causes(fmt::format("containers: [{{name: c, image: '{}'}}]", image),
                  fmt::format("containers: [{{name: c, image: '{}', imagePullPolicy: Always}}]", image))
        .empty();
  };
  for (const char* image : {"web", "web:latest", "Host:5000/my-web", "a.io/b/c:latest@sha256:00"})
    CHECK(isAlways(image));
  for (const char* image : {"", "web:1", "web@sha256:00", "IMAGE", "a.io/PROJECT/web:latest", "web "})
    CHECK(!isAlways(image));
}

TEST_CASE("quantities compare by value or by their stored text") {
  CHECK(
      causes("overhead: {cpu: 0.5, memory: 1024Mi}", "overhead: {cpu: 500m, memory: 1Gi}", Quantities::byText).empty());
  CHECK(causes("overhead: {memory: 1Gi}", "overhead: {memory: 1073741824}").empty());
  CHECK(causes("overhead: {memory: 1Gi}", "overhead: {memory: 1073741824}", Quantities::byText).size() == 1);
}

TEST_CASE("named items are matched by name, and their order counts") {
  CHECK(causes("volumes: [{name: b}]", "volumes: [{name: a}, {name: b}]") == Strings{"volumes[a]"});
  CHECK(causes("volumes: [{name: a}, {name: b}]", "volumes: [{name: b}, {name: a}]") == Strings{"volumes"});
}

TEST_CASE("dropping replicas resets it only if the applier had set it") {
  const auto live = [](std::string_view record) {
    return deployment("", "replicas: 5", fmt::format("uid: u, resourceVersion: '1', {}", record));
  };
  const auto annotated = [&](std::string_view json) {
    return live(fmt::format("annotations: {{{}: '{}'}}", lastAppliedAnnotation, json));
  };
  CHECK(replicasAfter(deployment("", "replicas: 5")) == 1);
  CHECK(replicasAfter(live("")) == 5);
  CHECK(replicasAfter(annotated(R"({"spec": {}})")) == 5);
  CHECK(replicasAfter(annotated(R"({"spec": {"replicas": 3}})")) == 1);
  CHECK(replicasAfter(
            live("managedFields: [{manager: kubectl, operation: Apply, fieldsV1: {'f:spec': {'f:replicas': {}}}}]"),
            ApplyMode::serverSide) == 1);
  CHECK(replicasAfter(
            live("managedFields: [{manager: kubectl, operation: Apply, fieldsV1: {'f:spec': {'f:template': {}}}}]"),
            ApplyMode::serverSide) == 5);
}

}  // namespace preroll::api
