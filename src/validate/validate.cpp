#include "validate/validate.h"

#include "api/schema.h"
#include "validate/apply_limits.h"
#include "validate/custom/definition.h"
#include "validate/custom/resource.h"
#include "validate/server_rules.h"
#include "validate/structure/structure.h"
#include "validate/update/twins.h"
#include "validate/update/update.h"

namespace preroll::validate {

namespace {

/// Gives whether the object is of a served built-in kind.
bool checkManifest(const Conformer::Context& context, Findings& findings) {
  const Object& object = findings.object();
  const api::Kind* kind = api::findKind(object);
  const bool builtIn = kind != nullptr && kind->served.has(context.server.version.minor);
  if (builtIn) {
    checkStructure(*object.root, kind->shape(), context.server, findings);
    if (object.kind == "CustomResourceDefinition") checkDefinition(context, findings);
  } else if (!checkCustomResource(context, findings)) {
    return false;
  }
  checkServerRules(context.server, findings);
  checkApplyLimits(context.server, findings);
  return builtIn;
}

}  // namespace

void checkCreate(const api::Server& server, const CustomSchemas& schemas, Findings& findings) {
  checkManifest({schemas.store(), server}, findings);
}

void checkUpdate(const Object& before, const api::Server& server, const CustomSchemas& schemas, Findings& findings) {
  const bool ratchets = api::isLive(before) && server.gate("CRDValidationRatcheting");
  if (!checkManifest({schemas.store(), server, ratchets ? &before : nullptr}, findings)) return;
  // An old manifest in a removed version says too little about what the cluster made of it.
  if (api::findKind(before) == nullptr || sameValue(*before.root, *findings.object().root)) return;
  Arena arena;
  const api::Applied applied = api::apply(before, findings.object(), server, arena);
  const Update update{server, applied.before, applied.after, findings};
  checkImmutableFields(update);
  checkOldTwins(update);
  checkMerge(update, applied.lost);
}

}  // namespace preroll::validate
