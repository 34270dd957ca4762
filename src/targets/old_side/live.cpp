#include <algorithm>
#include <set>
#include <unordered_set>

#include "manifest/identity.h"
#include "support/failure.h"
#include "support/format.h"
#include "support/text.h"
#include "system/cleanup.h"
#include "system/process.h"
#include "targets/owners.h"
#include "targets/side.h"
#include "targets/tree.h"

namespace preroll::targets {
namespace {

constexpr const char* workloadState =
    "deployments.apps,replicasets.apps,statefulsets.apps,daemonsets.apps,controllerrevisions.apps,pods,"
    "horizontalpodautoscalers.autoscaling";

Completed kubectl(std::vector<std::string> arguments, const KubectlOptions& options) {
  arguments.insert(arguments.begin(), "kubectl");
  if (!options.context.empty()) arguments.push_back("--context=" + options.context);
  if (!options.kubeconfig.empty()) arguments.push_back("--kubeconfig=" + options.kubeconfig);
  try {
    return runProgram({.words = std::move(arguments), .timeout = options.timeout});
  } catch (const Failure& failure) {
    throw Failure(fmt::format("--live: {}", failure.what()));
  }
}

std::string defaultNamespace(const KubectlOptions& options) {
  if (!options.ns.empty()) return options.ns;
  // Where this fails, the next call says why.
  const Completed view = kubectl({"config", "view", "--minify", "--output=jsonpath={..namespace}"}, options);
  const std::string_view ns = trimmed(view.out);
  return std::string(view.succeeded && !ns.empty() && ns.find_first_of(" \n{") == std::string_view::npos ? ns
                                                                                                         : "default");
}

Manifest objectsIn(Completed result) {
  if (!result.succeeded) throw Failure("--live: kubectl get: " + complaintIn(result.err));
  Manifest manifest = parseManifest("<cluster>", std::move(result.out));
  const auto isError = [](const Diagnostic& diagnostic) { return diagnostic.severity == Severity::error; };
  if (const auto error = std::ranges::find_if(manifest.diagnostics, isError); error != manifest.diagnostics.end()) {
    throw Failure("--live: cannot read what kubectl printed: " + error->message);
  }
  return manifest;
}

Manifest getWorkloads(std::string_view ns, const KubectlOptions& options) {
  Manifest manifest =
      objectsIn(kubectl({"get", workloadState, "--namespace=" + std::string(ns), "--output=json"}, options));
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
void getOthers(const std::string& references, const KubectlOptions& options, Side& wanted, Side& live) {
  const TemporaryFolder folder;
  const std::string file = folder.path() + "/objects.json";
  writeFile(file, references);
  Completed result = kubectl({"get", "--filename=" + file, "--ignore-not-found", "--output=json"}, options);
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

Target pastOf(const Target& target, const std::vector<Object>& cluster) {
  std::unordered_set<Identity, Identity::Hash> unmatched;
  for (const Object& object : target.objects) unmatched.insert(Identity::of(object));
  const bool mayAdopt = std::ranges::any_of(target.objects, [](const Object& o) { return o.is("apps", "ReplicaSet"); });

  Target past{.name = target.name, .declared = target.declared, .rendered = target.rendered};
  for (const Object& object : cluster) {
    const bool isOrphan = object.is("", "Pod") && !object["metadata"]["ownerReferences"];
    if (unmatched.erase(Identity::of(object)) > 0 || (mayAdopt && isOrphan)) past.objects.push_back(object);
  }
  for (const Object& object : dependentsOf(past.objects, cluster)) past.objects.push_back(object);
  return past;
}

}  // namespace

Side loadLive(Side& wanted, const KubectlOptions& options) {
  const std::string_view ns = wanted.names.copy(defaultNamespace(options));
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
  for (const std::string_view each : namespaces) live.manifests.push_back(getWorkloads(each, options));
  if (!others.empty()) getOthers(others, options, wanted, live);

  std::vector<Object> cluster;
  for (const Manifest& manifest : live.manifests) {
    cluster.insert(cluster.end(), manifest.objects.begin(), manifest.objects.end());
  }
  for (const Target& target : wanted.targets) live.targets.push_back(pastOf(target, cluster));
  return live;
}

}  // namespace preroll::targets
