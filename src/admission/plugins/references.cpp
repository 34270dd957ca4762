#include "admission/plugins/references.h"

#include "api/kinds.h"
#include "manifest/unknown_value.h"
#include "manifest/variables.h"
#include "support/format.h"
#include "support/text.h"

namespace preroll::admission {
namespace {

class References {
 public:
  References(const cluster::Surroundings& surroundings, Answer& answer, Arena& arena)
      : surroundings_(surroundings),
        answer_(answer),
        given_(answer.admitted["spec"]),
        spec_(given_, arena),
        arena_(arena) {}

  Node run(bool isNamespaceNew) {
    followAccount(isNamespaceNew);
    followPriority();
    if (const Field name = given_["runtimeClassName"]) followRuntime(name);
    return spec_.finish();
  }

 private:
  void refuse(const Field& field, std::string message, std::string help) {
    answer_.objections.push_back({RuleId::unmetReference, field, std::move(message), std::move(help)});
  }

  void refuseAbsent(const Field& name, std::string_view kind, std::string message) {
    refuse(name, std::move(message), fmt::format("add the {}, or mend its name", kind));
  }

  void followAccount(bool isNamespaceNew) {
    const std::string_view ns = answer_.admitted.effectiveNamespace();
    const Field written = given_["serviceAccountName"];
    const std::string_view name = written.string("default");
    const Object* account = surroundings_.find(api::kinds::serviceAccounts, ns, name);
    const bool isAbsent =
        account == nullptr && name != "default" &&
        (isNamespaceNew ? !hasPlaceholder(name) : surroundings_.lacks(api::kinds::serviceAccounts, ns, name));
    if (isAbsent)
      refuseAbsent(
          written, "ServiceAccount",
          fmt::format("error looking up service account {}/{}: serviceaccount {} not found", ns, name, quote(name)));
    spec_.fill("serviceAccountName", name);
    spec_.fill("serviceAccount", name);
    const Field settings = account != nullptr ? Field(*account->root) : Field();
    if (const Field secrets = settings["imagePullSecrets"]; !secrets.items().empty())
      spec_.fill("imagePullSecrets", withoutPositions(*secrets.node(), arena_));
    if (given_["automountServiceAccountToken"].boolean().value_or(settings["automountServiceAccountToken"].boolean() !=
                                                                  false))
      mountToken();
  }

  void mountToken() {
    constexpr std::string_view path = "/var/run/secrets/kubernetes.io/serviceaccount";
    const Node name = stringNode("kube-api-access-xxxxx", arena_);
    Draft mount({}, arena_);
    mount.set("name", name);
    mount.fill("readOnly", Node::scalar(Type::boolean, "true"));
    mount.fill("mountPath", path);
    const Node mounted = mount.finish();
    bool isMounted = false;
    for (const std::string_view list : {"containers", "initContainers"}) {
      spec_.editItems(list, [&](Draft& container) {
        const auto isThere = [&](const Field& one) { return one["mountPath"].string() == path; };
        if (std::ranges::any_of(container["volumeMounts"].items(), isThere)) return;
        container.extend("volumeMounts", {&mounted, 1});
        isMounted = true;
      });
    }
    Draft volume({}, arena_);
    volume.set("name", name);
    volume.edit("projected", [&](Draft& projected) {
      projected.set("sources", unknownValue("the token that the server mounts", arena_));
      projected.set("defaultMode", Node::scalar(Type::integer, "420"));
    });
    if (const Node token = volume.finish(); isMounted) spec_.extend("volumes", {&token, 1});
  }

  void followPriority() {
    const Field written = given_["priorityClassName"];
    const Object* chosen = nullptr;
    for (const Object* one : surroundings_.find(api::kinds::priorityClasses, api::Shelf())) {
      if (written ? one->name == written.string() : (*one)["globalDefault"].isTrue()) chosen = one;
    }
    const bool isBuiltIn = isAmong(written.string(), {"system-cluster-critical", "system-node-critical"});
    if (written && !isBuiltIn && surroundings_.lacks(api::kinds::priorityClasses, "", written.string()))
      refuseAbsent(written, "PriorityClass", fmt::format("no PriorityClass with name {} was found", written.string()));
    if (chosen == nullptr) {
      const bool isPlain = !written && surroundings_.hasAll(api::kinds::priorityClasses, "");
      const Node open = unknownValue("the cluster's PriorityClasses", arena_);
      spec_.fill("priority", isPlain ? Node::scalar(Type::integer, "0") : open);
      spec_.fill("preemptionPolicy", isPlain ? stringNode("PreemptLowerPriority", arena_) : open);
      return;
    }
    const Field value = (*chosen)["value"];
    if (given_["priority"].integer() && value.integer() && given_["priority"].integer() != value.integer()) {
      refuse(given_["priority"],
             fmt::format("the integer value of priority ({}) must not be provided in pod spec; priority admission "
                         "controller computed {} from the given PriorityClass name",
                         given_["priority"].integer(0), value.integer(0)),
             "remove it");
    }
    spec_.fill("priorityClassName", chosen->name);
    spec_.fill("priority", value ? withoutPositions(*value.node(), arena_) : Node::scalar(Type::integer, "0"));
    spec_.fill("preemptionPolicy", (*chosen)["preemptionPolicy"].string("PreemptLowerPriority"));
  }

  void followRuntime(const Field& name) {
    const Object* runtime = surroundings_.find(api::kinds::runtimeClasses, "", name.string());
    if (runtime == nullptr) {
      if (surroundings_.lacks(api::kinds::runtimeClasses, "", name.string()))
        refuseAbsent(name, "RuntimeClass",
                     fmt::format("pod rejected: RuntimeClass {} not found", quote(name.string())));
      return;
    }
    const Field overhead = (*runtime)["overhead"]["podFixed"];
    if (given_["overhead"] && !overhead)
      refuse(given_["overhead"], "pod rejected: Pod Overhead set without corresponding RuntimeClass defined Overhead",
             "remove it");
    if (overhead) spec_.fill("overhead", withoutPositions(*overhead.node(), arena_));
    const Field scheduling = (*runtime)["scheduling"];
    for (const Field label : scheduling["nodeSelector"].members()) {
      const Field own = given_["nodeSelector"][label.key()];
      if (own && !couldBeEqual(own.string(), label.string())) {
        refuse(
            own,
            fmt::format("conflict: runtimeClass.scheduling.nodeSelector[{0}] = {1}; pod.spec.nodeSelector[{0}] = {2}",
                        label.key(), label.string(), own.string()),
            "remove it, or use another RuntimeClass");
      }
      spec_.edit("nodeSelector", [&](Draft& selector) { selector.fill(label.key(), label.string()); });
    }
    if (const Field tolerations = scheduling["tolerations"])
      spec_.extend("tolerations", withoutPositions(*tolerations.node(), arena_).children());
  }

  const cluster::Surroundings& surroundings_;
  Answer& answer_;
  const Field given_;
  Draft spec_;
  Arena& arena_;
};

}  // namespace

void followReferences(const cluster::Surroundings& surroundings, bool isNamespaceNew, Answer& answer, Arena& arena) {
  const Node spec = References(surroundings, answer, arena).run(isNamespaceNew);
  answer.admitted = withValue(answer.admitted, {"spec"}, spec, arena);
}

}  // namespace preroll::admission
