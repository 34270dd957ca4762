#include "validate/custom/definition.h"

#include "support/format.h"
#include "support/text.h"
#include "validate/server/checker.h"

namespace preroll::validate {
namespace {

using server::Checker;
using server::Presence;

void checkGroup(Checker& check, const Field& group) {
  if (!check.text(group, formats::subdomain, Presence::required)) return;
  const std::string_view name = group.string();
  if (!contains(name, ".")) {
    check.report(RuleId::invalidName, group, "a CRD's group needs a dot", "use a domain of yours, such as example.com");
  }
  const std::string dotted = fmt::format(".{}", name);
  if (!dotted.ends_with(".k8s.io") && !dotted.ends_with(".kubernetes.io")) return;
  const Field approval = check.object()["metadata"]["annotations"]["api-approved.kubernetes.io"];
  if (approval.string().starts_with("unapproved") || contains(approval.string(), "://")) return;
  check.report(RuleId::invalidValue, approval,
               "a group that Kubernetes owns needs the annotation api-approved.kubernetes.io",
               R"(use a group of your own, or set it to the approving review's URL or to "unapproved")");
}

void checkNames(Checker& check, const Field& spec) {
  const Field names = spec["names"];
  if (!check.require(names)) return;
  check.text(names["singular"], formats::letterFirstLabel);
  check.eachText(names["shortNames"], formats::letterFirstLabel);
  check.eachText(names["categories"], formats::letterFirstLabel);
  check.require(names["kind"]);
  for (const Field& kind : {names["kind"], names["listKind"]}) {
    if (!kind.string().empty()) check.textPart(kind, lowercase(kind.string()), formats::letterFirstLabel);
  }
  if (names["listKind"].string("-") == names["kind"].string()) {
    check.conflict(names["listKind"], "with the same value as kind", "leave it out");
  }
  if (!check.text(names["plural"], formats::letterFirstLabel, Presence::required)) return;
  const std::string name = fmt::format("{}.{}", names["plural"].string(), spec["group"].string());
  if (!check.isSuspect(spec["group"]) && check.object().name != name) {
    check.report(RuleId::invalidName, check.object()["metadata"]["name"],
                 "a CRD's name must be its plural and its group", "name it " + quote(name));
  }
}

void checkVersion(Checker& check, const Field& version) {
  for (const Field column : version["additionalPrinterColumns"].items()) {
    check.requireEach(column, {"name", "jsonPath"});
    check.oneOf(column["type"], {"integer", "number", "string", "boolean", "date"}, Presence::required);
    check.oneOf(column["format"], {"int32", "int64", "float", "double", "byte", "date", "date-time", "password"});
    if (!column["jsonPath"].string(".").starts_with('.')) {
      check.report(RuleId::invalidValue, column["jsonPath"], "a column's path must start with a dot",
                   "write it like .spec.size");
    }
  }
  if (const Field scale = version["subresources"]["scale"]) {
    check.requireEach(scale, {"specReplicasPath", "statusReplicasPath"});
    for (const auto& [key, prefix] : {std::pair("specReplicasPath", ".spec."), {"statusReplicasPath", ".status."}}) {
      if (scale[key].string(prefix).starts_with(prefix)) continue;
      check.report(RuleId::invalidValue, scale[key], fmt::format("{} must start with {}", key, prefix),
                   fmt::format("write it like {}replicas", prefix));
    }
  }
  if (!version["deprecated"].isTrue())
    check.forbid(version["deprecationWarning"], "on a version that is not deprecated");
}

void checkConversion(Checker& check, const Field& conversion) {
  if (!conversion || !check.oneOf(conversion["strategy"], {"None", "Webhook"}, Presence::required)) return;
  if (conversion["strategy"].string() == "Webhook") {
    check.requireEach(conversion["webhook"], {"clientConfig", "conversionReviewVersions"});
  } else {
    check.forbid(conversion["webhook"]["clientConfig"], "unless the strategy is Webhook");
  }
}

}  // namespace

void checkDefinition(const Conformer::Context& context, Findings& findings) {
  Checker check(context.server, findings);
  const Field spec = findings.object()["spec"];
  if (!check.require(spec)) return;
  checkGroup(check, spec["group"]);
  checkNames(check, spec);
  check.oneOf(spec["scope"], {"Namespaced", "Cluster"}, Presence::required);
  checkConversion(check, spec["conversion"]);
  if (spec["preserveUnknownFields"].isTrue() && context.live == nullptr) {
    check.forbid(spec["preserveUnknownFields"], "in a new CRD",
                 "set x-kubernetes-preserve-unknown-fields in the schema");
  }

  server::EntryIndex seen;
  std::int64_t stored = 0;
  for (const Field version : spec["versions"].items()) {
    if (check.text(version["name"], formats::letterFirstLabel, Presence::required)) {
      check.unique(seen, version["name"], "version");
    }
    stored += version["storage"].isTrue() ? 1 : 0;
    checkVersion(check, version);
    const Field schema = version["schema"]["openAPIV3Schema"];
    if (!spec["preserveUnknownFields"].isTrue() && check.require(schema)) checkDefinedSchema(schema, context, findings);
  }
  if (check.require(spec["versions"]) && stored != 1) {
    check.report(RuleId::invalidValue, spec["versions"],
                 fmt::format("{} marked for storage", counted(stored, "version is", "versions are")),
                 "set `storage: true` on exactly one");
  }
}

}  // namespace preroll::validate
