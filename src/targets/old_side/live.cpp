#include "targets/old_side/live.h"

#include <algorithm>
#include <set>

#include "support/failure.h"
#include "support/format.h"
#include "support/text.h"
#include "system/cleanup.h"
#include "system/files.h"
#include "targets/owners.h"

namespace preroll::targets {
namespace {

constexpr const char* workloadState =
    "deployments.apps,replicasets.apps,statefulsets.apps,daemonsets.apps,controllerrevisions.apps,pods,"
    "horizontalpodautoscalers.autoscaling";

Manifest objectsIn(Completed result) {
  if (!result.succeeded) throw Failure("--live: kubectl get: " + complaintIn(result.err));
  Manifest manifest = parseManifest("<cluster>", std::move(result.out));
  const auto isError = [](const Diagnostic& diagnostic) { return diagnostic.severity == Severity::error; };
  if (const auto error = std::ranges::find_if(manifest.diagnostics, isError); error != manifest.diagnostics.end()) {
    throw Failure("--live: cannot read what kubectl printed: " + error->message);
  }
  return manifest;
}

Manifest getWorkloads(std::string_view ns, const Kubectl& kubectl) {
  Manifest manifest =
      objectsIn(kubectl.attempt({"get", workloadState, "--namespace=" + std::string(ns), "--output=json"}));
  // An empty namespace still gives a List. Taking silence for one would plan every workload as new.
  if (manifest.documents.empty()) throw Failure("--live: kubectl get printed nothing");
  return manifest;
}

/// Just enough of an object for `kubectl get --filename`.
std::string referenceTo(const Object& object) {
  const auto json = [](std::string_view text) { return toJson(Node::scalar(Type::string, text)); };
  return fmt::format(R"({{"apiVersion":{},"kind":{},"metadata":{{"namespace":{},"name":{}}}}})",
                     json(object.apiVersion), json(object.kind), json(object.effectiveNamespace()), json(object.name)) +
         '\n';
}

/// Reads the other objects, whose updates are judged too. A plan is worth having without them, so a refusal is a note.
void getOthers(const std::string& references, const Kubectl& kubectl, Side& wanted, Side& live) {
  const TemporaryFolder folder;
  const std::string file = folder.path() + "/objects.json";
  writeFile(file, references);
  Completed result = kubectl.attempt({"get", "--filename=" + file, "--ignore-not-found", "--output=json"});
  if (!result.succeeded && !live.manifests.empty()) {
    std::string complaint = complaintIn(result.err);
    if (const std::size_t at = complaint.find(file); at != std::string::npos) complaint.replace(at, file.size(), "-");
    wanted.diagnostics.push_back(diagnose(RuleId::unknownOldSide, {.file = "<cluster>"},
                                          "some objects could not be read, and are judged as new: " + complaint,
                                          "let this user get them, to have their updates checked"));
    result.succeeded = true;
  }
  live.manifests.push_back(objectsIn(std::move(result)));
}

Target pastIn(const ClusterDump& cluster, const Target& target) {
  const bool mayAdopt = std::ranges::any_of(target.objects, [](const Object& o) { return o.is("apps", "ReplicaSet"); });
  return {.name = target.name,
          .objects = cluster.pastOf(target.objects, mayAdopt),
          .declared = target.declared,
          .isPart = target.isPart,
          .rendered = target.rendered};
}

}  // namespace

Side loadLive(Side& wanted, const Kubectl& kubectl) {
  const std::string_view ns = wanted.keep(kubectl.defaultNamespace());
  std::set<std::string_view> namespaces;
  std::string others;
  for (Target& target : wanted.targets) {
    setDefaultNamespace(target.objects, ns);
    for (const Object& object : target.objects) {
      if (object.isWorkload()) {
        namespaces.insert(object.effectiveNamespace());
      } else if (isBuiltInGroup(object.group) && !object.name.empty() && object.kind != "Secret") {
        others += referenceTo(object);
      }
    }
  }
  Side live{.folder = wanted.folder};
  for (const std::string_view each : namespaces) live.manifests.push_back(getWorkloads(each, kubectl));
  if (!others.empty()) getOthers(others, kubectl, wanted, live);

  std::vector<Object> cluster;
  for (const Manifest& manifest : live.manifests) {
    cluster.insert(cluster.end(), manifest.objects.begin(), manifest.objects.end());
  }
  const ClusterDump dump(cluster);
  for (const Target& target : wanted.targets) live.targets.push_back(pastIn(dump, target));
  return live;
}

}  // namespace preroll::targets
