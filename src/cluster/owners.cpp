#include "cluster/owners.h"

#include <algorithm>

#include "api/owners.h"
#include "api/selector.h"

namespace preroll::cluster {

Owners::Owners(const Target& target) {
  for (const Object& object : target.objects) {
    if (!object.is("", "Pod") && !object.is("apps", "ReplicaSet") && !object.is("apps", "ControllerRevision")) continue;
    if (const Field owner = api::controllerOf(object)) {
      owned_.emplace(Key(owner["name"].string(), owner["kind"].string(), object.effectiveNamespace()), &object);
    } else if (object.kind == "Pod" && object["status"]["phase"]) {
      strayPods_.push_back(&object);
      for (const Node& label : object["metadata"]["labels"].members()) {
        strayPodsByLabel_[{label.key(), label.text()}].push_back(&object);
      }
    }
  }
}

std::vector<const Object*> Owners::ownedBy(const Object& owner, std::string_view kind) const {
  const std::string_view uid = owner["metadata"]["uid"].string();
  std::vector<const Object*> objects;
  for (auto [it, end] = owned_.equal_range(keyOf(owner)); it != end; ++it) {
    const Object& object = *it->second;
    if (object.kind == kind && (uid.empty() || api::controllerOf(object)["uid"].string(uid) == uid))
      objects.push_back(&object);
  }
  std::ranges::stable_sort(objects, {}, [](const Object* object) {
    return std::pair((*object)["metadata"]["creationTimestamp"].string(), object->name);
  });
  return objects;
}

bool Owners::hasLiveState(const Object& workload) const {
  return api::hasStatus(workload) || owned_.contains(keyOf(workload));
}

std::vector<const Object*> Owners::adoptableBy(const Object& workload) const {
  std::vector<const Object*> pods;
  const std::vector<const Object*>* candidates = &strayPods_;
  for (const Node& label : workload["spec"]["selector"]["matchLabels"].members()) {
    const auto carriers = strayPodsByLabel_.find({label.key(), label.text()});
    if (carriers == strayPodsByLabel_.end()) return pods;
    if (carriers->second.size() < candidates->size()) candidates = &carriers->second;
  }
  for (const Object* pod : *candidates) {
    if ((workload.ns.empty() || pod->effectiveNamespace() == workload.ns) &&
        api::selects(workload["spec"]["selector"], (*pod)["metadata"]["labels"])) {
      pods.push_back(pod);
    }
  }
  return pods;
}

}  // namespace preroll::cluster
