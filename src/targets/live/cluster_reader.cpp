#include "targets/live/cluster_reader.h"

#include "api/schema.h"
#include "support/failure.h"
#include "support/format.h"
#include "support/text.h"
#include "system/cleanup.h"
#include "system/files.h"
#include "targets/live/server_facts.h"
#include "targets/tree.h"

namespace preroll::targets {
namespace {

/// Just enough of an object for `kubectl get --filename`.
std::string referenceTo(const Object& object) {
  return fmt::format(R"({{"apiVersion":{},"kind":{},"metadata":{{"namespace":{},"name":{}}}}})",
                     jsonString(object.apiVersion), jsonString(object.kind), jsonString(object.effectiveNamespace()),
                     jsonString(object.name)) +
         '\n';
}

}  // namespace

ListedKind ListedKind::of(api::GroupKind kind) {
  return {std::string(kind.kind),
          fmt::format("{}{}{}", api::pluralOf(kind.kind), kind.group.empty() ? "" : ".", kind.group)};
}

std::vector<ListedKind> ListedKind::all(std::initializer_list<api::GroupKind> kinds) {
  std::vector<ListedKind> listed(kinds.size());
  std::ranges::transform(kinds, listed.begin(), of);
  return listed;
}

bool ClusterReader::list(const std::vector<ListedKind>& kinds, const std::string& ns) {
  std::string resources;
  for (const ListedKind& each : kinds) resources.append(resources.empty() ? "" : ",").append(each.resource);
  const Answer answer = ask({"get", resources, ns.empty() ? "--all-namespaces" : "--namespace=" + ns});
  // An empty namespace still gives a List. Taking silence for one would plan every workload as new.
  if (answer == Answer::given && answers_.back().documents.empty())
    throw Failure(kubectl_.purpose + ": kubectl get printed nothing");
  for (const ListedKind& each : kinds) {
    if (answer == Answer::given) {
      listed.emplace(each.kind, ns);
    } else if (kinds.size() > 1) {
      list({each}, ns);
    } else if (answer == Answer::forbidden) {
      forbidden.emplace(each.kind, complaint_);
    }
  }
  return answer == Answer::given;
}

void ClusterReader::listInPages(std::string_view kind, const std::string& path,
                                const std::function<void(const Object&)>& visit) {
  std::string next;
  do {
    std::string out;
    // The token is base64 of the kind that URLs can hold.
    if (run({"get", fmt::format("--raw={}?limit=200&continue={}", path, next)}, out) != Answer::given) {
      forbidden.emplace(kind, complaint_);
      return;
    }
    const Manifest page = parsed(std::move(out));
    std::ranges::for_each(page.objects, visit);
    next = firstDocument(page)["metadata"]["continue"].string();
  } while (!next.empty());
}

bool ClusterReader::hasConfigMap(std::string_view ns, std::string_view name) const {
  return contains(kubectl_.attempt({"get", fmt::format("--raw=/api/v1/namespaces/{}/configmaps/{}", ns, name)}).out,
                  name);
}

std::vector<std::string> ClusterReader::namesOf(const ListedKind& kind) {
  std::string out;
  if (run({"get", kind.resource, "--output=name"}, out) == Answer::forbidden) forbidden.emplace(kind.kind, complaint_);
  std::vector<std::string> names;
  for (const std::string_view line : split(out, '\n')) names.emplace_back(line.substr(line.find('/') + 1));
  return names;
}

void ClusterReader::listWorkloads(std::string_view ns) {
  list(ListedKind::all({{"apps", "Deployment"},
                        {"apps", "ReplicaSet"},
                        {"apps", "StatefulSet"},
                        {"apps", "DaemonSet"},
                        {"apps", "ControllerRevision"},
                        {"", "Pod"},
                        {"autoscaling", "HorizontalPodAutoscaler"}}),
       std::string(ns));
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
  if (!wasAnswered_ && !forbidden.empty()) throw Failure(kubectl_.purpose + ": kubectl get: " + complaint_);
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

ClusterReader::Answer ClusterReader::run(std::vector<std::string> arguments, std::string& out) {
  Completed result = kubectl_.attempt(std::move(arguments));
  if (result.succeeded) {
    out = std::move(result.out);
    return Answer::given;
  }
  complaint_ = complaintIn(result.err);
  if (contains(lowercase(result.err), "forbidden")) return Answer::forbidden;
  if (contains(result.err, "no matches for kind") || contains(result.err, "doesn't have a resource type"))
    return Answer::unserved;
  throw Failure(kubectl_.purpose + ": kubectl get: " + complaint_);
}

Manifest ClusterReader::parsed(std::string out) const {
  Manifest manifest = parseManifest(clusterFileName, std::move(out));
  const auto error = std::ranges::find(manifest.diagnostics, Severity::error, &Diagnostic::severity);
  if (error != manifest.diagnostics.end())
    throw Failure(kubectl_.purpose + ": cannot read what kubectl printed: " + error->message);
  return manifest;
}

ClusterReader::Answer ClusterReader::ask(std::vector<std::string> arguments) {
  arguments.insert(arguments.end(), {"--output=json", "--show-managed-fields"});
  std::string out;
  if (const Answer answer = run(std::move(arguments), out); answer != Answer::given) return answer;
  const Manifest& manifest = answers_.emplace_back(parsed(std::move(out)));
  objects_.insert(objects_.end(), manifest.objects.begin(), manifest.objects.end());
  wasAnswered_ = true;
  return Answer::given;
}

}  // namespace preroll::targets
