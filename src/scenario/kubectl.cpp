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

Result setPaused(const Situation& situation, bool paused, Arena& arena) {
  if (situation.spec.kind != WorkloadKind::deployment) {
    return Refusal{fmt::format("a {} cannot be paused or resumed", situation.stored.kind), "only a Deployment can"};
  }
  if (paused == situation.spec.paused) {
    return Refusal{paused ? "the Deployment is already paused" : "the Deployment is not paused", "remove this step"};
  }
  const auto value = paused ? std::optional(Node::scalar(Type::boolean, "true")) : std::nullopt;
  return withValue(situation.stored, {"spec", "paused"}, value, arena);
}

Result restart(const Situation& situation, Arena& arena) {
  if (situation.spec.kind == WorkloadKind::replicaSet)
    return Refusal{"a ReplicaSet cannot be restarted", "delete its pods"};
  if (situation.spec.paused) return Refusal{"a paused Deployment cannot be restarted", "resume it first"};
  // kubectl writes the time. All that matters is that no earlier template has the same.
  return withValue(situation.stored,
                   {"spec", "template", "metadata", "annotations", "kubectl.kubernetes.io/restartedAt"},
                   stringNode(std::to_string(situation.templates.size()), arena), arena);
}

}  // namespace

Object asApplied(const Object& stored, const Object& manifest, Arena& arena) {
  const Object live = withValue(stored, {"metadata", "uid"}, Node::scalar(Type::string, "simulated"), arena);
  return withValue(live, {"metadata", "annotations", api::lastAppliedAnnotation},
                   stringNode(toJson(*manifest.root), arena), arena);
}

Result afterCommand(const Situation& situation, const Command& command, Arena& arena) {
  if (command.verb == Verb::setImage) return setImage(situation.stored, command, arena);
  if (command.verb == Verb::restart) return restart(situation, arena);
  if (command.verb != Verb::scale) return setPaused(situation, command.verb == Verb::pause, arena);
  if (situation.spec.kind == WorkloadKind::daemonSet) {
    return Refusal{"a DaemonSet cannot be scaled", "it has one pod a node: set nodes at the top of the scenario"};
  }
  const Node replicas = Node::scalar(Type::integer, arena.copy(std::to_string(command.number.value_or(0))));
  return withValue(situation.stored, {"spec", "replicas"}, replicas, arena);
}

}  // namespace preroll::scenario
