#include "validate/custom/resource.h"

#include "api/schema.h"
#include "support/format.h"
#include "support/text.h"
#include "validate/custom/defaulting.h"
#include "validate/structure/kinds.h"
#include "validate/structure/structure.h"

namespace preroll::validate {
namespace {

/// What the known schemas say about an object that none of them fits. The cluster may hold other CRDs than the input
/// does, so only a version that the kind's own CRD does not serve is certain to fail.
bool reportWithoutSchema(const CustomSchemas::Store& store, Findings& findings) {
  const Object& object = findings.object();
  std::string help = "add its CRD to the input, or pass --schema with the CRD or the cluster's OpenAPI document";
  if (const auto* versions = store.versionsOf(object.group, object.kind)) {
    std::vector<std::string> served;
    for (const auto& [version, unused] : *versions) served.push_back(fmt::format("{}/{}", object.group, version));
    findings.report(RuleId::unknownKind, object["apiVersion"],
                    fmt::format("the CRD of {} does not serve {}", object.kind, quote(object.apiVersion)),
                    served.empty() ? "set `served: true` on a version in the CRD" : "use " + listed(served, "or"));
    return false;
  }
  const std::vector<std::string_view> kinds = store.kindsIn(object.group);
  if (const auto meant = closest(object.kind, kinds)) help = fmt::format("did you mean {}? If not, {}", *meant, help);
  findings.report(RuleId::noSchema, object["kind"],
                  fmt::format("{} {} has no schema here, so only metadata was checked", object.apiVersion, object.kind),
                  help);
  return true;
}

/// Where it is not known which of several releases of a CRD the cluster has, an object need only fit one of them.
const CustomSchema& bestFit(const std::vector<CustomSchema>& candidates, const Conformer::Context& context,
                            const Object& object) {
  if (candidates.size() > 1) {
    for (const CustomSchema& candidate : candidates) {
      if (Conformer(candidate, context, nullptr).checkObject(object)) return candidate;
    }
  }
  return candidates.front();
}

}  // namespace

bool checkCustomResource(const Conformer::Context& context, Findings& findings) {
  const api::Server& server = context.server;
  const Object& object = findings.object();
  const std::vector<CustomSchema> candidates = context.store.find(object);
  // A catalogue also has files for built-in kinds, of whatever version: only a cluster's own word counts for those.
  const bool defined = !candidates.empty() && candidates.front().origin != CustomSchema::Origin::catalogue;
  if (!defined && reportUnservedKind(server, findings)) return false;
  if (candidates.empty() && !reportWithoutSchema(context.store, findings)) return false;

  if (const Node* metadata = object["metadata"].node())
    checkStructure(*metadata, api::metadataShape(), server, findings);
  if (candidates.empty()) return true;

  Conformer conformer(bestFit(candidates, context, object), context, &findings);
  conformer.checkObject(object);
  for (const std::string_view gap : conformer.gaps()) {
    findings.report(RuleId::uncheckedSchemaRule, object["kind"],
                    fmt::format("the schema of {} {} {}", object.apiVersion, object.kind, gap),
                    "`kubectl apply --dry-run=server` checks the rest");
  }
  return true;
}

Object storedCustomResource(const Object& object, const CustomSchemas::Store& store, const api::Server& server,
                            Arena& arena) {
  const std::vector<CustomSchema> candidates = store.find(object);
  if (candidates.empty()) return object;
  return withDefaults(object, bestFit(candidates, {store, server}, object), server, UnknownFields::prune, arena)
      .value_or(object);
}

}  // namespace preroll::validate
