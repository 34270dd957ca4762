#include "scenario/kubectl.h"

#include "api/stored.h"
#include "manifest/edit.h"
#include "support/format.h"
#include "support/text.h"

namespace preroll::scenario {
namespace {

using Result = std::variant<Object, Refusal>;

Result setImage(Object object, const Command& command, Arena& arena) {
  std::vector<std::string> names;
  bool found = false;
  for (const std::string_view list : {"initContainers", "containers"}) {
    std::vector<Node> containers;
    for (const Node& container : object["spec"]["template"]["spec"][list].items()) {
      const std::string_view name = Field(container)["name"].string();
      const bool meant = command.container == "*" || command.container == name;
      containers.push_back(meant ? withValue(container, {"image"}, stringNode(command.image, arena), arena)
                                 : container);
      names.push_back(quote(name));
      found = found || meant;
    }
    if (containers.empty()) continue;
    object =
        withValue(object, {"spec", "template", "spec", list}, Node::container(Type::list, containers, arena), arena);
  }
  if (found) return object;
  return Refusal{fmt::format("there is no container named {}", quote(command.container)),
                 "name " + listed(names, "or")};
}

Result setPaused(const WorkloadState& current, bool paused, Arena& arena) {
  if (current.spec.kind != WorkloadKind::deployment) {
    return Refusal{fmt::format("a {} cannot be paused or resumed", current.stored.kind), "only a Deployment can"};
  }
  if (paused == current.spec.paused) {
    return Refusal{paused ? "the Deployment is already paused" : "the Deployment is not paused", "remove this step"};
  }
  const auto value = paused ? std::optional(Node::scalar(Type::boolean, "true")) : std::nullopt;
  return withValue(current.stored, {"spec", "paused"}, value, arena);
}

Result restart(const WorkloadState& current, Arena& arena) {
  if (current.spec.kind == WorkloadKind::replicaSet)
    return Refusal{"a ReplicaSet cannot be restarted", "delete its pods"};
  if (current.spec.paused) return Refusal{"a paused Deployment cannot be restarted", "resume it first"};
  // kubectl writes the time. All that matters is that no earlier template has the same.
  return withValue(current.stored, {"spec", "template", "metadata", "annotations", "kubectl.kubernetes.io/restartedAt"},
                   stringNode(std::to_string(current.templates.size()), arena), arena);
}

}  // namespace

Object asApplied(const Object& stored, const Object& manifest, Arena& arena) {
  const Object live = withValue(stored, {"metadata", "uid"}, Node::scalar(Type::string, "simulated"), arena);
  return withValue(live, {"metadata", "annotations", api::lastAppliedAnnotation},
                   stringNode(toJson(*manifest.root), arena), arena);
}

Result afterCommand(const WorkloadState& current, const Command& command, Arena& arena) {
  if (command.verb == Verb::setImage) return setImage(current.stored, command, arena);
  if (command.verb == Verb::restart) return restart(current, arena);
  if (command.verb != Verb::scale) return setPaused(current, command.verb == Verb::pause, arena);
  if (current.spec.kind == WorkloadKind::daemonSet) {
    return Refusal{"a DaemonSet cannot be scaled", "it has one pod a node: set nodes at the top of the scenario"};
  }
  const Node replicas = Node::scalar(Type::integer, arena.copy(std::to_string(command.number.value_or(0))));
  return withValue(current.stored, {"spec", "replicas"}, replicas, arena);
}

}  // namespace preroll::scenario
