#include "validate/server/kinds.h"
#include "validate/server/labels.h"

namespace preroll::validate::server {
namespace {

constexpr std::string_view rbacGroup = "rbac.authorization.k8s.io";

bool isClusterWide(const Checker& check) { return check.object().kind.starts_with("Cluster"); }

void checkRule(Checker& check, const Field& rule) {
  check.require(rule["verbs"], "list what is allowed, such as get and list");
  const Field urls = rule["nonResourceURLs"];
  if (!isFilled(urls)) {
    check.require(rule["apiGroups"], "list the resources' API groups; the core group is \"\"");
    check.require(rule["resources"], "list the resources that the rule covers");
  } else if (!isClusterWide(check)) {
    check.forbid(urls, "in a Role", "move the rule to a ClusterRole");
  } else if (isFilled(rule["apiGroups"]) || isFilled(rule["resources"]) || isFilled(rule["resourceNames"])) {
    check.conflict(urls, "in a rule that also names resources", "give it a rule of its own");
  }
}

void checkSubject(Checker& check, const Field& subject) {
  check.require(subject["name"]);
  if (!check.oneOf(subject["kind"], {"ServiceAccount", "User", "Group"}, Presence::required)) return;
  if (subject["kind"].string() != "ServiceAccount") {
    check.oneOf(subject["apiGroup"], {rbacGroup});
    return;
  }
  check.text(subject["name"], formats::subdomain);
  if (isFilled(subject["apiGroup"]))
    check.forbid(subject["apiGroup"], "for a ServiceAccount, which is in the core group");
  if (isClusterWide(check)) check.require(subject["namespace"], "say which namespace the ServiceAccount is in");
}

}  // namespace

void checkRole(Checker& check) {
  for (const Field rule : check.object()["rules"].items()) checkRule(check, rule);
  const Field aggregation = check.object()["aggregationRule"];
  if (!aggregation) return;
  check.require(aggregation["clusterRoleSelectors"]);
  for (const Field selector : aggregation["clusterRoleSelectors"].items()) checkSelector(check, selector);
}

void checkRoleBinding(Checker& check) {
  for (const Field subject : check.object()["subjects"].items()) checkSubject(check, subject);
  const Field role = check.object()["roleRef"];
  if (!role) {
    check.require(role["name"], "add roleRef, with the kind and name of the role to grant");
    return;
  }
  check.oneOf(role["apiGroup"], {rbacGroup});
  if (isClusterWide(check)) {
    check.oneOf(role["kind"], {"ClusterRole"}, Presence::required);
  } else {
    check.oneOf(role["kind"], {"Role", "ClusterRole"}, Presence::required);
  }
  check.text(role["name"], formats::pathSegment, Presence::required);
}

}  // namespace preroll::validate::server
