#include "manifest/variables.h"
#include "rules/pod_spec.h"
#include "rules/rule.h"

namespace preroll::rules {
namespace {

/// Whether something else writes keys into the object, so that the manifest is not all there is.
bool isFilledLater(const Object& config) {
  return config["type"].string() == "kubernetes.io/service-account-token" ||
         (config["data"].members().empty() && config["stringData"].members().empty() &&
          config["binaryData"].members().empty());
}

std::vector<std::string_view> someKeysOf(const Object& config) {
  std::vector<std::string_view> keys;
  if (config.kind == "Secret") return keys;  // A slip of indentation makes a key of a value.
  for (const std::string_view section : configSections) {
    for (const Node& member : config[section].members()) {
      if (keys.size() == maxSuggestionCandidates) return keys;
      keys.push_back(member.key());
    }
  }
  return keys;
}

}  // namespace

void missingConfigKey(const Workload& workload, const Context& context, Warnings& warnings) {
  if (workload.superseded) return;
  for (const ConfigReference& reference : configReferences(workload.pod())) {
    const std::string_view key = reference.key.string();
    if (key.empty() || reference.optional || hasPlaceholder(key)) continue;
    const Entry* config = context.view.find(workload.place, "", reference.kind, reference.name.string());
    if (config == nullptr || config->rejected || isFilledLater(*config->object)) continue;
    if (context.view.hasKey(*config->object, key) || context.names.isScripted(config->object->name, key)) continue;
    warnings.report(
        RuleId::missingConfigKey, reference.key,
        fmt::format("{} ({}) has no key {}, so no new pod starts: each waits in {}", nameOf(*config->object),
                    lineOf(*config, (*config->object)["metadata"]["name"]), quote(key),
                    reference.volume.empty() ? "CreateContainerConfigError" : "ContainerCreating"),
        suggestFrom(key, someKeysOf(*config->object), "add the key, or mark the reference optional"));
  }
}

}  // namespace preroll::rules
