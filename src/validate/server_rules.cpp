#include "validate/server_rules.h"

#include "api/selector.h"

namespace preroll::validate {

void checkServerRules(const api::Server& /*server*/, Findings& findings) {
  const Field spec = findings.object()["spec"];
  const Field labels = spec["template"]["metadata"]["labels"];
  if (findings.object().group == "apps" && spec["selector"] && !api::selects(spec["selector"], labels)) {
    findings.report("selector-mismatch", labels, "the selector does not match the template's labels",
                    "give the template every label that spec.selector asks for");
  }
}

}  // namespace preroll::validate
