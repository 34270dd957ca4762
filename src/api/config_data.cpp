#include "api/config_data.h"

#include "api/pod.h"
#include "support/base64.h"

namespace preroll::api {
namespace {

void addVolumeSource(std::vector<ConfigReference>& found, std::string_view kind, const Field& source,
                     std::string_view volume) {
  if (!source) return;
  const Field name = source["secretName"] ? source["secretName"] : source["name"];
  const bool optional = source["optional"].isTrue();
  if (source["items"].items().empty()) found.push_back({kind, name, {}, optional, volume});
  for (const Field item : source["items"].items()) found.push_back({kind, name, item["key"], optional, volume});
}

void addVariableSource(std::vector<ConfigReference>& found, std::string_view kind, const Field& source) {
  if (source) found.push_back({kind, source["name"], source["key"], source["optional"].isTrue(), {}});
}

}  // namespace

std::map<std::string_view, std::string> contentsOf(const Object& config) {
  std::map<std::string_view, std::string> contents;
  for (const std::string_view section : configSections) {
    const bool encoded = section == (config.kind == "Secret" ? "data" : "binaryData");
    for (const Node& entry : config[section].members()) {
      const std::optional<std::string> decoded = encoded ? decodeBase64(entry.text()) : std::nullopt;
      contents[entry.key()] = decoded ? *decoded : entry.text();
    }
  }
  return contents;
}

std::vector<ConfigReference> configReferences(const Field& pod) {
  std::vector<ConfigReference> found;
  forEachContainer(pod, [&](const Field& container) {
    for (const Field variable : container["env"].items()) {
      const Field from = variable["valueFrom"];
      if (!from) continue;
      addVariableSource(found, "ConfigMap", from["configMapKeyRef"]);
      addVariableSource(found, "Secret", from["secretKeyRef"]);
    }
    for (const Field from : container["envFrom"].items()) {
      addVariableSource(found, "ConfigMap", from["configMapRef"]);
      addVariableSource(found, "Secret", from["secretRef"]);
    }
  });
  for (const Field volume : pod["volumes"].items()) {
    const auto addSources = [&](const Field& holder) {
      addVolumeSource(found, "ConfigMap", holder["configMap"], volume["name"].string());
      addVolumeSource(found, "Secret", holder["secret"], volume["name"].string());
    };
    addSources(volume);
    for (const Field source : volume["projected"]["sources"].items()) addSources(source);
  }
  return found;
}

}  // namespace preroll::api
