#include "admission/policies/matching.h"

#include "api/kinds.h"
#include "api/schema.h"
#include "api/selector.h"
#include "manifest/unknown_value.h"
#include "manifest/variables.h"
#include "support/format.h"
#include "support/text.h"

namespace preroll::admission {
namespace {

bool lists(const Field& list, std::string_view value) {
  return std::ranges::any_of(list.items(),
                             [&](const Node& item) { return item.text() == value || item.text() == "*"; });
}

/// A rule for another version of the kind sees the object converted to that.
Truth matchesOtherVersion(const Field& rule, const Review& review) {
  const Object& object = review.object;
  const Field definition = review.resource.definition;
  const auto isListed = [&](const Field& version) {
    return version["served"].isTrue() && lists(rule["apiVersions"], version["name"].string());
  };
  const auto isSibling = [&](const api::Kind& kind) {
    return kind.group == object.group && kind.served.has(api::Version::newestMinor) &&
           lists(rule["apiVersions"], kind.version);
  };
  const bool isServed =
      definition ? std::ranges::any_of(definition["versions"].items(), isListed)
                 : api::findKind(object) == nullptr || std::ranges::any_of(api::kindsNamed(object.kind), isSibling);
  if (!isServed || (definition && definition["conversion"]["strategy"].string("None") == "None"))
    return Truth::of(isServed);
  return Truth::unknown("the object in another version");
}

Truth matchesRule(const Field& rule, bool isExact, const Review& review) {
  const Object& object = review.object;
  const auto isOwn = [&](const Node& item) {
    const std::string_view name = item.text().substr(0, item.text().size() - (item.text().ends_with("/*") ? 2 : 0));
    return name == "*" || name == review.resource.plural;
  };
  const auto names = rule["resourceNames"].items();
  Truth truth = Truth::of(std::ranges::any_of(rule["resources"].items(), isOwn) &&
                          lists(rule["apiGroups"], object.group) && lists(rule["operations"], review.operation()) &&
                          (names.empty() || std::ranges::count(names, object.name, &Node::text) > 0));
  if (truth.isNo()) return truth;
  if (const std::string_view scope = rule["scope"].string("*"); scope != "*") {
    const auto& isNamespaced = review.resource.isNamespaced;
    truth.narrow(isNamespaced ? Truth::of(*isNamespaced == (scope == "Namespaced"))
                              : Truth::unknown("whether the kind has namespaces"));
  }
  if (!lists(rule["apiVersions"], object.version()))
    truth.narrow(isExact ? Truth::of(false) : matchesOtherVersion(rule, review));
  return truth;
}

Truth matchesAnyRule(const Field& rules, bool isExact, const Review& review) {
  Truth any = Truth::of(false);
  for (const Field rule : rules.items()) {
    if (Truth one = matchesRule(rule, isExact, review); !one.isNo() && !any.isYes()) any = std::move(one);
  }
  return any;
}

/// `missing` says what a label that is not there depends on, and is empty if all are known.
Truth selectsLabels(const Field& selector, const Field& labels, const std::string& missing) {
  Truth all;
  const auto test = [&](std::string_view key, bool holds, bool readsValue) {
    const Field label = labels[key];
    const bool isOpen = label && readsValue && (hasVariable(label.string()) || !whatIsUnknown(*label.node()).empty());
    all.narrow(!label && !missing.empty() ? Truth::unknown(missing)
               : isOpen                   ? Truth::unknown(fmt::format("the value of the label {}", key))
                                          : Truth::of(holds));
  };
  for (const Field wanted : selector["matchLabels"].members())
    test(wanted.key(), labels[wanted.key()] && labels[wanted.key()].string() == wanted.string(), true);
  for (const Field expression : selector["matchExpressions"].items())
    test(expression["key"].string(), api::satisfies(expression, labels),
         expression["operator"].string().ends_with("In"));
  return all;
}

Field labelsIn(const Node& tree) { return Field(tree)["metadata"]["labels"]; }

Truth matchesNamespace(const Field& selector, Review& review) {
  const Object& object = review.object;
  if (object.is("", "Namespace"))
    return selectsLabels(selector, labelsIn(*(review.newTree() != nullptr ? review.newTree() : review.oldTree())), "");
  if (review.resource.isNamespaced == false) return {};
  const Truth truth = selectsLabels(
      selector, review.facts.labels(),
      review.facts.isKnown ? "" : fmt::format("the labels of Namespace {}", quote(object.effectiveNamespace())));
  return truth.isNo() && !review.resource.isNamespaced && object.ns.empty()
             ? Truth::unknown("whether the kind has namespaces")
             : truth;
}

Truth matchesObject(const Field& selector, Review& review) {
  Truth either = Truth::of(false);
  for (const Node* tree : {review.newTree(), review.oldTree()}) {
    if (tree == nullptr || either.isYes()) continue;
    if (Truth one = selectsLabels(selector, labelsIn(*tree), std::string(whatIsUnknown(*tree))); !one.isNo())
      either = std::move(one);
  }
  return either;
}

}  // namespace

Truth matchesResources(const Field& criteria, Review& review) {
  const bool isExact = criteria["matchPolicy"].string() == "Exact";
  const Field rules = criteria["rules"] ? criteria["rules"] : criteria["resourceRules"];
  Truth truth = rules.items().empty() ? Truth() : matchesAnyRule(rules, isExact, review);
  if (truth.isNo()) return truth;
  const Truth isExcluded = matchesAnyRule(criteria["excludeResourceRules"], isExact, review);
  if (!truth.narrow(isExcluded.isYes() || isExcluded.isNo() ? Truth::of(isExcluded.isNo()) : isExcluded)) return truth;
  if (const Field selector = criteria["namespaceSelector"];
      selector && !truth.narrow(matchesNamespace(selector, review)))
    return truth;
  if (const Field selector = criteria["objectSelector"]) truth.narrow(matchesObject(selector, review));
  return truth;
}

bool isExempt(const Object& object) { return object.group == api::kinds::admissionGroup; }

}  // namespace preroll::admission
