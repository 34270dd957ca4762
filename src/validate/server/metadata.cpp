#include "validate/server/metadata.h"

#include <algorithm>

#include "api/schema.h"
#include "manifest/variables.h"
#include "support/format.h"
#include "support/text.h"
#include "validate/server/labels.h"

namespace preroll::validate::server {
namespace {

bool hasStrictFinalizers(std::string_view group) {
  return isAmong(group, {"", "apps", "batch", "autoscaling", "networking.k8s.io", "rbac.authorization.k8s.io",
                         "storage.k8s.io", "scheduling.k8s.io", "discovery.k8s.io", "resource.k8s.io",
                         "certificates.k8s.io", "flowcontrol.apiserver.k8s.io"});
}

void checkOwners(Checker& check, const Field& owners) {
  const Node* controller = nullptr;
  for (const Field owner : owners.items()) {
    check.requireEach(owner, {"apiVersion", "kind", "name"});
    check.require(owner["uid"], "give the owner's uid, which only exists once the owner does, or drop the reference");
    const std::string_view version = owner["apiVersion"].string();
    if (version.ends_with('/') || std::ranges::count(version, '/') > 1) {
      check.report(RuleId::invalidValue, owner["apiVersion"], quote(version) + " is not an API version",
                   "write it like \"apps/v1\"");
    }
    if (version == "v1" && owner["kind"].string() == "Event") {
      check.report(RuleId::unsupportedValue, owner["kind"], "an Event cannot own an object", "remove this owner");
    }
    if (!owner["controller"].isTrue()) continue;
    // The server drops an exact repeat of an owner.
    if (controller != nullptr && !sameValue(*controller, *owner.node()))
      check.conflict(owner["controller"], "on two owners", "leave it true on only one");
    controller = owner.node();
  }
}

}  // namespace

void checkFinalizers(Checker& check, const Field& finalizers, bool strict) {
  for (const Field finalizer : finalizers.items()) {
    const std::string_view name = finalizer.string();
    if (check.textPart(finalizer, name, formats::qualifiedName) && strict && !contains(name, "/") &&
        !isAmong(name, {"kubernetes", "orphan", "foregroundDeletion"})) {
      check.report(RuleId::invalidName, finalizer, fmt::format("the finalizer {} has no domain", quote(name)),
                   fmt::format("write it like \"example.com/{}\"", name));
    }
  }
}

void checkNameLength(Checker& check, std::size_t most, std::string_view because) {
  const Field name = check.object()["metadata"]["name"];
  if (name.string().size() <= most) return;
  check.report(RuleId::invalidName, name,
               fmt::format("the name has {} characters, too many {}", name.string().size(), because),
               fmt::format("shorten it to {}", most), Aim::value,
               cureIf(withoutVariables(name.string()).size() <= most, name.string()));
}

void checkNamePrefix(Checker& check, const Field& field, const Format& format) {
  const std::string_view prefix = field.string();
  if (prefix.empty() || format.fits(prefix)) return;
  // The server puts one letter in place of the dash and the character before it.
  if (prefix.size() > 1 && prefix.ends_with('-') &&
      format.fits(std::string(prefix.substr(0, prefix.size() - 2)) + 'a')) {
    return;
  }
  if (prefix.ends_with('-') && hasVariable(prefix)) {
    check.textPart(field, std::string(prefix) + 'a', format);
    return;
  }
  check.text(field, format);
}

void checkMetadata(Checker& check, const Format& nameFormat) {
  const Field metadata = check.object()["metadata"];
  const Field prefix = metadata["generateName"];
  if (check.require(metadata["name"],
                    isFilled(prefix) ? "set it: an apply cannot use generateName" : "name the object")) {
    check.text(metadata["name"], nameFormat);
  }
  checkNamePrefix(check, prefix, nameFormat);
  if (const Field ns = metadata["namespace"]; ns && !formats::dnsLabel.fits(ns.string())) {
    // kubectl drops the namespace of a kind that has none.
    if (!api::isClusterScoped(check.object())) check.text(ns, formats::dnsLabel);
  }
  checkLabels(check, metadata["labels"]);
  checkAnnotations(check, metadata["annotations"]);
  checkOwners(check, metadata["ownerReferences"]);

  const Field finalizers = metadata["finalizers"];
  if (!finalizers) return;
  checkFinalizers(check, finalizers, hasStrictFinalizers(check.object().group));
  if (hasItem(finalizers, "orphan") && hasItem(finalizers, "foregroundDeletion")) {
    check.conflict(finalizers, "with both \"orphan\" and \"foregroundDeletion\"", "keep only one of them");
  }
}

}  // namespace preroll::validate::server
