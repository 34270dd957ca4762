#include "targets/live/cluster_reader.h"

#include "support/failure.h"
#include "support/format.h"
#include "support/text.h"
#include "system/cleanup.h"
#include "system/files.h"
#include "targets/live/server_facts.h"

namespace preroll::targets {
namespace {

struct ListedKind {
  const char* kind;
  const char* resource;
};

constexpr ListedKind workloadState[] = {{"Deployment", "deployments.apps"},
                                        {"ReplicaSet", "replicasets.apps"},
                                        {"StatefulSet", "statefulsets.apps"},
                                        {"DaemonSet", "daemonsets.apps"},
                                        {"ControllerRevision", "controllerrevisions.apps"},
                                        {"Pod", "pods"},
                                        {"HorizontalPodAutoscaler", "horizontalpodautoscalers.autoscaling"}};

/// Just enough of an object for `kubectl get --filename`.
std::string referenceTo(const Object& object) {
  return fmt::format(R"({{"apiVersion":{},"kind":{},"metadata":{{"namespace":{},"name":{}}}}})",
                     jsonString(object.apiVersion), jsonString(object.kind), jsonString(object.effectiveNamespace()),
                     jsonString(object.name)) +
         '\n';
}

}  // namespace

void ClusterReader::listWorkloads(std::string_view ns) {
  const auto list = [&](const std::string& resources) {
    const Answer answer = ask({"get", resources, "--namespace=" + std::string(ns)});
    // An empty namespace still gives a List. Taking silence for one would plan every workload as new.
    if (answer == Answer::given && side_.manifests.back().documents.empty())
      throw Failure("--live: kubectl get printed nothing");
    return answer;
  };
  std::string all;
  for (const ListedKind& each : workloadState) all.append(all.empty() ? "" : ",").append(each.resource);
  if (list(all) == Answer::given) return;
  for (const ListedKind& each : workloadState) {
    if (list(each.resource) == Answer::forbidden) forbidden.emplace(each.kind, complaint_);
  }
}

void ClusterReader::get(std::span<const Object* const> wanted) {
  if (wanted.empty() || askFor(wanted) == Answer::given) return;
  std::map<std::tuple<std::string, std::string, std::string_view>, std::vector<const Object*>> groups;
  for (const Object* object : wanted)
    groups[{std::string(object->apiVersion), std::string(object->kind), object->ns}].push_back(object);
  for (const auto& [key, objects] : groups) {
    const Answer answer = askFor(objects);
    if (answer == Answer::forbidden) forbidden.emplace(std::get<1>(key), complaint_);
    if (answer == Answer::unserved) unserved.emplace(std::get<0>(key), std::get<1>(key));
  }
}

std::vector<Object> ClusterReader::objects() const {
  if (!wasAnswered_ && !forbidden.empty()) throw Failure("--live: kubectl get: " + complaint_);
  return objects_;
}

ClusterReader::Answer ClusterReader::askFor(std::span<const Object* const> wanted) {
  const TemporaryFolder folder;
  const std::string file = folder.path() + "/objects.json";
  std::string references;
  // A release's objects are wanted both as they are recorded and as they will be.
  std::set<std::string> seen;
  for (const Object* object : wanted) {
    if (const auto [reference, isNew] = seen.insert(referenceTo(*object)); isNew) references += *reference;
  }
  writeFile(file, references);
  return ask({"get", "--filename=" + file, "--ignore-not-found"});
}

ClusterReader::Answer ClusterReader::ask(std::vector<std::string> arguments) {
  arguments.insert(arguments.end(), {"--output=json", "--show-managed-fields"});
  Completed result = kubectl_.attempt(std::move(arguments));
  if (!result.succeeded) {
    complaint_ = complaintIn(result.err);
    if (contains(lowercase(result.err), "forbidden")) return Answer::forbidden;
    if (contains(result.err, "no matches for kind") || contains(result.err, "doesn't have a resource type"))
      return Answer::unserved;
    throw Failure("--live: kubectl get: " + complaint_);
  }
  const Manifest& manifest = side_.manifests.emplace_back(parseManifest(clusterFileName, std::move(result.out)));
  const auto error = std::ranges::find(manifest.diagnostics, Severity::error, &Diagnostic::severity);
  if (error != manifest.diagnostics.end()) throw Failure("--live: cannot read what kubectl printed: " + error->message);
  objects_.insert(objects_.end(), manifest.objects.begin(), manifest.objects.end());
  wasAnswered_ = true;
  return Answer::given;
}

}  // namespace preroll::targets
