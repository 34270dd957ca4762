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

using api::configSections;
using api::forEachContainer;

/// Whether a container declares the port with this name or number.
bool declaresPort(const Field& container, const Field& port);
bool podDeclaresPort(const Field& pod, const Field& port);

/// The port of the pod to which a Service's port leads.
inline Field targetOf(const Field& servicePort) {
  return servicePort["targetPort"] ? servicePort["targetPort"] : servicePort["port"];
}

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
