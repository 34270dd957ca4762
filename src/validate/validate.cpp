#include "validate/validate.h"

#include "api/schema.h"
#include "validate/custom/defaulting.h"
#include "validate/custom/definition.h"
#include "validate/custom/resource.h"
#include "validate/expressions.h"
#include "validate/server_rules.h"
#include "validate/structure/structure.h"
#include "validate/update/update.h"

namespace preroll::validate {

Verdict answer(const Request& request, const api::Server& server, const CustomSchemas& schemas, Arena& arena,
               Findings& findings) {
  const Object& manifest = findings.object();
  const bool ratchets =
      request.existing != nullptr && api::isLive(*request.existing) && server.gate("CRDValidationRatcheting");
  const Conformer::Context context{schemas.store(), server, ratchets ? request.existing : nullptr};
  const api::Kind* kind = api::findKind(manifest);
  if (kind == nullptr || !kind->served.has(server.version.minor))
    return answerForCustomResource(request, context, arena, findings);

  // The manifest is judged as it is written, so that each finding has a line.
  checkStructure(*manifest.root, kind->shape(), server, findings);
  if (manifest.kind == "CustomResourceDefinition") checkDefinition(context, findings);
  checkServerRules(server, findings, request.existing);
  checkAdmissionExpressions(server, findings);

  const Object stored = api::asStored(request.body, server, arena);
  // An old manifest in a removed version says too little about what the cluster made of it.
  if (request.patches && api::findKind(*request.patches) != nullptr) {
    const Update update{server, *request.patches, stored, findings};
    checkImmutableFields(update);
    checkMerge(update);
  }
  return {stored, true, findings.hasErrors()};
}

Object asStored(const Object& object, const api::Server& server, const CustomSchemas& schemas, Arena& arena) {
  if (api::findKind(object) != nullptr) return api::asStored(object, server, arena);
  const std::vector<CustomSchema> candidates = schemas.store().find(object);
  return candidates.empty()
             ? object
             : withDefaults(object, candidates.front(), server, UnknownFields::prune, arena).value_or(object);
}

}  // namespace preroll::validate
