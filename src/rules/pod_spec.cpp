#include "rules/pod_spec.h"

#include <algorithm>

namespace preroll::rules {

bool declaresPort(const Field& container, const Field& port) {
  return std::ranges::any_of(container["ports"].items(), [&](const Field declared) {
    return port.type() == Type::string ? declared["name"].string() == port.string()
                                       : declared["containerPort"].integer() == port.integer();
  });
}

bool podDeclaresPort(const Field& pod, const Field& port) {
  bool declared = false;
  forEachContainer(pod, [&](const Field& container) { declared = declared || declaresPort(container, port); });
  return declared;
}

}  // namespace preroll::rules
