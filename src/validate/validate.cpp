#include "validate/validate.h"

#include <set>

#include "api/schema.h"
#include "validate/apply_limits.h"
#include "validate/custom/resource.h"
#include "validate/server_rules.h"
#include "validate/structure/structure.h"

namespace preroll::validate {

void checkCreate(const api::Server& server, const CustomSchemas& schemas, Findings& findings) {
  const Object& object = findings.object();
  if (const api::Kind* kind = api::findKind(object); kind != nullptr && kind->served.has(server.version.minor)) {
    checkStructure(*object.root, kind->shape(), server, findings);
  } else if (!checkCustomResource(server, schemas, findings)) {
    return;
  }
  checkServerRules(server, findings);
  checkApplyLimits(server, findings);
}

void checkUpdate(const Object&, const api::Server& server, const CustomSchemas& schemas, Findings& findings) {
  checkCreate(server, schemas, findings);
}

void keepOneNoteAKind(Diagnostics& diagnostics) {
  std::set<std::string> seen;
  std::erase_if(diagnostics, [&](const Diagnostic& finding) {
    const bool aboutKind = finding.rule == "no-schema" || finding.rule == "unchecked-schema-rule";
    return aboutKind && !seen.insert(finding.message).second;
  });
}

}  // namespace preroll::validate
