#include "plan/surroundings.h"

#include <algorithm>

#include "api/selector.h"

namespace preroll::plan {

Field controllerOf(const Object& object) {
  for (const Field reference : object["metadata"]["ownerReferences"].items()) {
    if (reference["controller"].isTrue()) return reference;
  }
  return {};
}

bool hasStatus(const Object& object) {
  return std::ranges::any_of(object["status"].members(),
                             [](const Node& member) { return Field(member).integer(0) > 0; });
}

Surroundings::Surroundings(const Target& target) {
  for (const Object& object : target.objects) {
    const auto keyFor = [&](const Field& reference) {
      return Key(reference["name"].string(), reference["kind"].string(), object.effectiveNamespace());
    };
    if (object.is("autoscaling", "HorizontalPodAutoscaler")) {
      autoscalers_.emplace(keyFor(object["spec"]["scaleTargetRef"]), &object);
    } else if (object.is("", "Pod") || object.is("apps", "ReplicaSet") || object.is("apps", "ControllerRevision")) {
      if (const Field owner = controllerOf(object)) {
        owned_.emplace(keyFor(owner), &object);
      } else if (object.kind == "Pod" && object["status"]["phase"]) {
        strayPods_.push_back(&object);
      }
    }
  }
}

std::vector<const Object*> Surroundings::ownedBy(const Object& owner, std::string_view kind) const {
  const std::string_view uid = owner["metadata"]["uid"].string();
  std::vector<const Object*> objects;
  for (auto [it, end] = owned_.equal_range(keyOf(owner)); it != end; ++it) {
    const Object& object = *it->second;
    if (object.kind == kind && (uid.empty() || controllerOf(object)["uid"].string(uid) == uid))
      objects.push_back(&object);
  }
  std::ranges::stable_sort(objects, {}, [](const Object* object) {
    return std::pair((*object)["metadata"]["creationTimestamp"].string(), object->name);
  });
  return objects;
}

bool Surroundings::isObserved(const Object& workload) const {
  return hasStatus(workload) || owned_.contains(keyOf(workload));
}

std::vector<const Object*> Surroundings::adoptableBy(const Object& workload) const {
  std::vector<const Object*> pods;
  for (const Object* pod : strayPods_) {
    if ((workload.ns.empty() || pod->effectiveNamespace() == workload.ns) &&
        api::selects(workload["spec"]["selector"], (*pod)["metadata"]["labels"])) {
      pods.push_back(pod);
    }
  }
  return pods;
}

const Object* Surroundings::autoscalerOf(const Object& workload) const {
  // Plain files may hold one workload for several environments, each with its autoscaler in its own folder.
  const Object* found = nullptr;
  for (auto [it, end] = autoscalers_.equal_range(keyOf(workload)); it != end; ++it) {
    if (it->second->source->folder() == workload.source->folder()) return it->second;
    if (found == nullptr) found = it->second;
  }
  return found;
}

}  // namespace preroll::plan
