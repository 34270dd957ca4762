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

using api::ConfigReference;
using api::configReferences;
using api::configSections;
using api::forEachContainer;

/// Whether a container declares the port with this name or number.
bool declaresPort(const Field& container, const Field& port);
bool podDeclaresPort(const Field& pod, const Field& port);

/// The port of the pod to which a Service's port leads.
inline Field targetOf(const Field& servicePort) {
  return servicePort["targetPort"] ? servicePort["targetPort"] : servicePort["port"];
}

}  // namespace preroll::rules
