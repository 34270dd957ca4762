#pragma once

#include "admission/request.h"
#include "manifest/pod_security_level.h"

namespace preroll::admission {

/// A level of the Pod Security Standards, as one version defines it.
struct PodSecurity {
  PodSecurityLevel level = PodSecurityLevel::privileged;
  int minor = 0;
  std::string_view version = "latest";  ///< As the label gives it.
  bool isAssumed = false;

  /// What a Namespace's labels ask for in a mode, `enforce` or `warn`. `assumed` holds where they name no level.
  static PodSecurity of(const Field& labels, std::string_view mode, PodSecurityLevel assumed,
                        const api::Server& server);
};

/// All that a pod breaks, as one refusal that points at the first.
std::optional<Objection> checkPodSecurity(const Object& pod, const PodSecurity& standard);

/// The server refuses a Namespace whose labels name no mode, level or version.
void checkPodSecurityLabels(const Request& request, Answer& answer);

}  // namespace preroll::admission
