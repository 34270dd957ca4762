#include "validate/custom/resource.h"

#include "api/schema.h"
#include "api/stored.h"
#include "manifest/unknown_value.h"
#include "support/format.h"
#include "support/text.h"
#include "validate/custom/defaulting.h"
#include "validate/custom/rules.h"
#include "validate/server_rules.h"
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

/// Holds one request against one schema.
class ResourceCheck {
 public:
  ResourceCheck(const Request& request, const CustomSchema& schema, const Conformer::Context& context, Arena& arena)
      : request_(request), schema_(schema), context_(context), arena_(arena) {}

  /// Gives whether the object fits. Without `findings` it gives only that.
  bool run(const Object& manifest, Findings* findings) {
    Conformer conformer(schema_, context_, findings);
    const bool conforms = conformer.checkObject(manifest);
    for (const std::string_view gap : findings != nullptr ? conformer.gaps() : std::set<std::string_view>()) {
      findings->report(RuleId::uncheckedSchemaRule, manifest["kind"],
                       fmt::format("the schema of {} {} {}", manifest.apiVersion, manifest.kind, gap),
                       "`kubectl apply --dry-run=server` checks the rest");
    }
    stored_ = asStored(request_.body);
    // Rules count on the structure, so the server too leaves them until that is mended.
    if (findings != nullptr ? findings->hasErrors() : !conforms) return false;
    return !conformer.hasRules() || checkRules(context_.store.rulesOf(schema_), ruleInput(), context_.server, findings);
  }

  const Object& stored() const { return stored_; }

 private:
  Object asStored(const Object& object) const {
    return withDefaults(object, schema_, context_.server, UnknownFields::prune, arena_).value_or(object);
  }

  RuleInput ruleInput() const {
    const Object* existing = request_.existing;
    std::optional<Node> status;
    if (existing != nullptr && !api::isLive(*existing)) {
      status = unknownField("the object's status", arena_);
    } else if (existing != nullptr && (*existing)["status"]) {
      status = *(*existing)["status"].node();
    }
    const auto asSeen = [&](const Object& object) {
      return schema_.ownStatus && (status || object["status"]) ? withValue(object, {"status"}, status, arena_).root
                                                               : object.root;
    };
    RuleInput input{asSeen(stored_)};
    if (existing == nullptr) return input;
    const bool isConverted = existing->apiVersion != stored_.apiVersion &&
                             schema_.definition["conversion"]["strategy"].string("None") != "None";
    input.old = isConverted ? unknownValue("the old object in this version", arena_).storedIn(arena_)
                            : asSeen(asStored(*existing));
    input.isSent = context_.server.applyMode != api::ApplyMode::clientSide || !sameValue(*input.object, *input.old);
    return input;
  }

  const Request& request_;
  const CustomSchema& schema_;
  const Conformer::Context& context_;
  Arena& arena_;
  Object stored_;
};

/// Where it is not known which of several releases of a CRD the cluster has, an object need only fit one of them.
const CustomSchema& bestFit(const std::vector<CustomSchema>& candidates, const Request& request,
                            const Conformer::Context& context, const Object& manifest) {
  if (candidates.size() == 1) return candidates.front();
  Arena arena;
  const auto fits = [&](const CustomSchema& one) {
    return ResourceCheck(request, one, context, arena).run(manifest, nullptr);
  };
  const auto conforms = [&](const CustomSchema& one) { return Conformer(one, context, nullptr).checkObject(manifest); };
  auto best = std::ranges::find_if(candidates, fits);
  if (best == candidates.end()) best = std::ranges::find_if(candidates, conforms);
  return best != candidates.end() ? *best : candidates.front();
}

}  // namespace

Verdict answerForCustomResource(const Request& request, const Conformer::Context& context, Arena& arena,
                                Findings& findings) {
  const api::Server& server = context.server;
  const Object& object = findings.object();
  const std::vector<CustomSchema> candidates = context.store.find(object);
  // A catalogue also has files for built-in kinds, of whatever version: only a cluster's own word counts for those.
  const bool defined = !candidates.empty() && candidates.front().origin != CustomSchema::Origin::catalogue;
  if ((!defined && reportUnservedKind(server, findings)) ||
      (candidates.empty() && !reportWithoutSchema(context.store, findings)))
    return {object, false, findings.hasErrors()};

  if (const Node* metadata = object["metadata"].node())
    checkStructure(*metadata, api::metadataShape(), server, findings);
  Object stored = request.body;
  if (!candidates.empty()) {
    ResourceCheck check(request, bestFit(candidates, request, context, object), context, arena);
    check.run(object, &findings);
    stored = check.stored();
  }
  checkServerRules(server, findings);
  return {stored, true, findings.hasErrors()};
}

}  // namespace preroll::validate
