#pragma once

#include <string_view>
#include <vector>

#include "manifest/object.h"

// How one object names others of the core group.
namespace preroll::rules {

struct Reference {
  std::string_view kind;
  std::string_view ns;
  Field name;
  Field port = {};  ///< Of a Service: a number or a name.
  bool optional = false;
};

/// The Services to which an Ingress or a route of the Gateway API, OpenShift or Traefik leads.
std::vector<Reference> backendsOf(const Object& object);

/// Those, and the ConfigMaps, Secrets and ServiceAccount that its pods or a HelmRelease need.
std::vector<Reference> referencesOf(const Object& object);

/// Absent for a pod that names none.
inline Field accountOf(const Field& pod) {
  return pod["serviceAccountName"].string().empty() ? pod["serviceAccount"] : pod["serviceAccountName"];
}

}  // namespace preroll::rules
