#include <algorithm>

#include "support/format.h"
#include "support/text.h"
#include "validate/server/addresses.h"
#include "validate/server/kinds.h"
#include "validate/server/labels.h"

namespace preroll::validate::server {
namespace {

void checkResourceList(Checker& check, const Field& resources) {
  check.require(resources);
  EntryIndex earlier;
  Field lastPlain;
  for (const Field item : resources.items()) {
    if (!check.require(item)) continue;
    const std::string_view text = item.string();
    const std::size_t slash = text.find('/');
    if (slash == std::string_view::npos) {
      lastPlain = item;
      continue;
    }
    const std::string_view resource = text.substr(0, slash);
    const std::string_view part = text.substr(slash + 1);
    if (earlier.find({resource, "*"}) != nullptr || earlier.find({"*", part}) != nullptr ||
        (text == "*/*" && resources.items().size() > 1)) {
      check.report(RuleId::conflictingFields, item, quote(text) + " overlaps another item through a wildcard",
                   "keep only one of them");
    }
    earlier.add({resource, part}, *item.node());
  }
  if (lastPlain && lastPlain.string() != "*" && hasItem(resources, "*")) {
    check.report(RuleId::conflictingFields, lastPlain, "\"*\" already covers " + quote(lastPlain.string()),
                 "keep only one of them");
  }
}

void checkRules(Checker& check, const Field& rules) {
  for (const Field rule : rules.items()) {
    check.eachOneOf(rule["operations"], {"CREATE", "UPDATE", "DELETE", "CONNECT", "*"});
    for (const std::string_view key : {"operations", "apiGroups", "apiVersions"}) check.wildcardList(rule[key]);
    for (const Field version : rule["apiVersions"].items()) check.require(version);
    checkResourceList(check, rule["resources"]);
    check.oneOf(rule["scope"], {"Cluster", "Namespaced", "*"}, Presence::ifSet);
    check.eachText(rule["resourceNames"], formats::pathSegment);
    check.uniqueItems(rule["resourceNames"], "the name");
  }
}

/// A webhook, or the part of a policy or binding that says which requests it sees.
void checkMatching(Checker& check, const Field& matching) {
  check.oneOf(matching["matchPolicy"], {"Equivalent", "Exact"}, Presence::ifSet);
  checkSelector(check, matching["namespaceSelector"]);
  checkSelector(check, matching["objectSelector"]);
  for (const std::string_view key : {"rules", "resourceRules", "excludeResourceRules"})
    checkRules(check, matching[key]);
}

/// What webhooks and policies share.
void checkConditions(Checker& check, const Field& holder) {
  check.oneOf(holder["failurePolicy"], {"Fail", "Ignore"}, Presence::ifSet);
  check.oneOf(holder["reinvocationPolicy"], {"Never", "IfNeeded"}, Presence::ifSet);
  check.maxItems(holder["matchConditions"], 64);
  EntryIndex names;
  for (const Field condition : holder["matchConditions"].items()) {
    check.uniqueText(names, condition["name"], formats::qualifiedName, "the name");
    check.require(condition["expression"]);
  }
}

bool isWebhookUrl(std::string_view url) {
  constexpr std::string_view scheme = "https://";
  if (lowercase(url.substr(0, scheme.size())) != scheme) return false;
  url.remove_prefix(scheme.size());
  const std::string_view host = url.substr(0, url.find('/'));
  return !host.empty() && host.find_first_of("@ ") == std::string_view::npos &&
         url.find_first_of("?#") >= url.size() - 1;
}

bool isServicePath(std::string_view path) {
  if (path == "/") return true;
  if (!path.starts_with('/')) return false;
  if (path.ends_with('/')) path.remove_suffix(1);
  return allParts(path.substr(1), '/', [](std::string_view part) { return formats::subdomain.fits(part); });
}

constexpr Format servicePath{isServicePath, std::string_view::npos, RuleId::invalidValue, "a webhook path",
                             "start with '/', and use lower-case letters, digits, '-' and '.' in each segment"};

void checkClient(Checker& check, const Field& client) {
  const Field target = check.exactlyOne(client, {"service", "url"});
  if (target.key() == "service") {
    check.requireEach(target, {"namespace", "name"});
    checkPortNumber(check, target["port"], Presence::ifSet);
    check.text(target["path"], servicePath);
  } else if (target && !isWebhookUrl(target.string())) {
    // Not quoted, since it may hold a password.
    check.report(RuleId::invalidValue, target, "this is not a URL that a webhook may have",
                 "write https://HOST/PATH, with no user, query or fragment");
  }
}

void checkReviewVersions(Checker& check, const Field& versions) {
  if (!check.require(versions, "list v1")) return;
  check.eachText(versions, formats::letterFirstLabel);
  check.uniqueItems(versions, "the version");
  if (!mayHaveItem(versions, "v1") && !mayHaveItem(versions, "v1beta1")) {
    check.report(RuleId::unsupportedValue, versions, "the API server speaks none of these versions", "list v1");
  }
}

bool isApiVersion(std::string_view text) {
  const std::size_t slash = text.find('/');
  if (slash == std::string_view::npos) return formats::letterFirstLabel.fits(text);
  return (slash == 0 || formats::subdomain.fits(text.substr(0, slash))) &&
         formats::letterFirstLabel.fits(text.substr(slash + 1));
}
bool isKindName(std::string_view text) { return formats::letterFirstLabel.fits(lowercase(text)); }

constexpr Format apiVersion{isApiVersion, std::string_view::npos, RuleId::invalidValue, "an API version",
                            "write it like \"apps/v1\""};
constexpr Format kindName{isKindName, std::string_view::npos, RuleId::invalidName, "the name of a kind",
                          "write it like \"ConfigMap\""};

void checkValidations(Checker& check, const Field& spec) {
  if (!isFilled(spec["auditAnnotations"])) check.require(spec["validations"], "add one, or an audit annotation");
  for (const Field validation : spec["validations"].items()) {
    check.require(validation["expression"]);
    check.oneOf(validation["reason"], {"Unauthorized", "Forbidden", "Invalid", "RequestEntityTooLarge"},
                Presence::ifSet);
    if (contains(trimmed(validation["message"].string()), "\n")) {
      check.report(RuleId::invalidValue, validation["message"], "the message has a line break", "write it on one line");
    }
  }
  EntryIndex keys;
  for (const Field annotation : spec["auditAnnotations"].items()) {
    check.uniqueText(keys, annotation["key"], formats::labelValue, "the key");
    check.require(annotation["valueExpression"]);
  }
}

}  // namespace

void checkWebhookConfiguration(Checker& check) {
  EntryIndex names;
  for (const Field hook : check.object()["webhooks"].items()) {
    const Field name = hook["name"];
    if (check.text(name, formats::subdomain, Presence::required) && std::ranges::count(name.string(), '.') < 2) {
      check.report(RuleId::invalidName, name,
                   fmt::format("the webhook name {} has fewer than three parts", quote(name.string())),
                   "write it like \"pods.example.com\"");
    }
    check.unique(names, name, "the webhook name");
    checkMatching(check, hook);
    checkConditions(check, hook);
    checkClient(check, hook["clientConfig"]);
    checkReviewVersions(check, hook["admissionReviewVersions"]);
    check.oneOf(hook["sideEffects"], {"None", "NoneOnDryRun"}, Presence::required);
    check.range(hook["timeoutSeconds"], 1, 30);
  }
}

void checkAdmissionPolicy(Checker& check) {
  const Field spec = check.object()["spec"];
  if (!check.require(spec)) return;
  checkConditions(check, spec);
  check.require(spec["matchConstraints"]["resourceRules"], "say which resources the policy applies to");
  checkMatching(check, spec["matchConstraints"]);
  if (const Field parameters = spec["paramKind"]) {
    check.text(parameters["apiVersion"], apiVersion, Presence::required);
    check.text(parameters["kind"], kindName, Presence::required);
  }
  for (const Field variable : spec["variables"].items()) {
    check.text(variable["name"], formats::identifier, Presence::required);
    check.require(variable["expression"]);
  }
  if (check.object().kind.starts_with("Validating")) return checkValidations(check, spec);
  check.requireEach(spec, {"mutations", "reinvocationPolicy"});
  for (const Field mutation : spec["mutations"].items()) {
    if (!check.oneOf(mutation["patchType"], {"ApplyConfiguration", "JSONPatch"}, Presence::required)) continue;
    check.require(
        mutation[mutation["patchType"].string() == "JSONPatch" ? "jsonPatch" : "applyConfiguration"]["expression"]);
    check.atMostOne(mutation, {"applyConfiguration", "jsonPatch"});
  }
}

void checkAdmissionPolicyBinding(Checker& check) {
  const Field spec = check.object()["spec"];
  if (!check.require(spec)) return;
  check.text(spec["policyName"], formats::subdomain, Presence::required);
  checkMatching(check, spec["matchResources"]);
  if (const Field parameters = spec["paramRef"]) {
    check.exactlyOne(parameters, {"name", "selector"});
    check.text(parameters["name"], formats::pathSegment);
    checkSelector(check, parameters["selector"]);
    const bool hasDefault = check.object().apiVersion.ends_with("alpha1");
    check.oneOf(parameters["parameterNotFoundAction"], {"Allow", "Deny"},
                hasDefault ? Presence::ifSet : Presence::required);
  }
  if (!check.object().kind.starts_with("Validating")) return;
  const Field actions = spec["validationActions"];
  check.require(actions, "list Deny, Warn or Audit");
  check.eachOneOf(actions, {"Deny", "Warn", "Audit"});
  check.uniqueItems(actions, "the action");
  if (hasItem(actions, "Deny") && hasItem(actions, "Warn"))
    check.conflict(actions, "to both deny and warn", "keep only one of the two");
}

}  // namespace preroll::validate::server
