#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include "api/config_data.h"
#include "api/pod.h"
#include "manifest/object.h"

// Questions about one pod's spec that several rules ask.
namespace preroll::rules {

inline constexpr std::string_view hostnameLabel = "kubernetes.io/hostname";

using api::configSections;
using api::forEachContainer;
using api::isSidecar;

/// Whether a container declares the port with this name or number.
bool declaresPort(const Field& container, const Field& port);
bool podDeclaresPort(const Field& pod, const Field& port);

/// The port of the pod to which a Service's port leads.
inline Field targetOf(const Field& servicePort) {
  return servicePort["targetPort"] ? servicePort["targetPort"] : servicePort["port"];
}

/// The port of `pod` that keeps it off the node of `other`, because both need it on the host.
Field sharedHostPort(const Field& pod, const Field& other);

/// The required anti-affinity term of the first template that keeps its pods away from the second's.
Field repellingTerm(const Field& podTemplate, const Field& otherTemplate);

/// Whether the pod can run on only one node.
bool isPinnedToNode(const Field& pod);

inline bool isConfig(const Object& object) { return object.is("", "ConfigMap") || object.is("", "Secret"); }

/// One use of a ConfigMap or Secret.
struct ConfigReference {
  std::string_view kind;
  Field name;
  Field key;  ///< Absent if the pod reads all keys.
  bool optional = false;
  std::string_view volume;  ///< Empty for an environment variable.
};

std::vector<ConfigReference> configReferences(const Field& pod);

}  // namespace preroll::rules
