#pragma once

#include <string>
#include <vector>

#include "manifest/object.h"
#include "manifest/pod_security_level.h"

namespace preroll::admission {

/// One control of the Pod Security Standards that a pod breaks, in the server's words.
struct Violation {
  std::string reason;
  std::string detail;
  Field field;
};

/// In the server's order. A value that waits for a variable breaks nothing.
std::vector<Violation> violationsOf(const Object& pod, PodSecurityLevel level, int minor);

}  // namespace preroll::admission
