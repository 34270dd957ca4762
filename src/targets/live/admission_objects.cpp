#include "targets/live/admission_objects.h"

#include <re2/re2.h>

#include "api/kinds.h"
#include "api/schema.h"
#include "support/failure.h"
#include "support/format.h"
#include "targets/live/scheduling_objects.h"

namespace preroll::targets {
namespace {

std::vector<ListedKind> clusterWideKinds() {
  using namespace api::kinds;
  return ListedKind::all({namespaces, priorityClasses, runtimeClasses, mutatingWebhooks, policies, bindings});
}

std::vector<const Object*> pointersTo(const std::vector<Object>& objects) {
  std::vector<const Object*> pointers(objects.size());
  std::ranges::transform(objects, pointers.begin(), [](const Object& one) { return &one; });
  return pointers;
}

/// A user who may not list namespaces may often get their own.
void getNamespaces(ClusterReader& reader, const std::set<std::string>& namespaces) {
  std::vector<Object> references;
  for (const std::string& name : namespaces) {
    if (!name.empty()) references.push_back({.apiVersion = "v1", .kind = "Namespace", .name = name});
  }
  reader.get(pointersTo(references));
}

void listParameters(ClusterReader& reader, const std::set<std::string>& namespaces,
                    const std::vector<const Object*>& objects) {
  static const RE2 wellFormed(R"([A-Za-z][-\w.]*)");
  std::map<std::string_view, Field> kindByPolicy;
  for (const Object* policy : objects) {
    if (api::GroupKind::of(*policy) == api::kinds::policies)
      kindByPolicy[policy->name] = (*policy)["spec"]["paramKind"];
  }
  std::set<std::tuple<std::string, std::string, std::string>> wanted;
  for (const Object* binding : objects) {
    if (api::GroupKind::of(*binding) != api::kinds::bindings) continue;
    const Field reference = (*binding)["spec"]["paramRef"];
    const Field kind = kindByPolicy[(*binding)["spec"]["policyName"].string()];
    const std::string group(groupOf(kind["apiVersion"].string()));
    const std::string name(kind["kind"].string());
    const std::string resource = fmt::format("{}.{}", name, group);
    if (!reference || !RE2::FullMatch(resource, wellFormed) || resource == "Secret.") continue;
    for (const std::string& ns :
         reference["namespace"] ? std::set{std::string(reference["namespace"].string())} : namespaces)
      wanted.emplace(name, resource, ns);
  }
  for (const auto& [kind, resource, ns] : wanted) reader.list({{kind, resource}}, ns);
}

void getDefinitions(ClusterReader& reader, const std::set<std::string_view>& groups) {
  if (groups.empty()) return;
  // All CRDs together may be larger than kubectl's output is allowed to be.
  const std::vector<std::string> names = reader.namesOf(ListedKind::of(api::kinds::definitions));
  std::vector<Object> references;
  for (const std::string_view name : names) {
    if (groups.contains(name.substr(name.find('.') + 1)))
      references.push_back(
          {.apiVersion = "apiextensions.k8s.io/v1", .kind = api::kinds::definitions.kind, .name = name});
  }
  reader.get(pointersTo(references));
}

}  // namespace

void listAdmissionObjects(ClusterReader& reader, const std::set<std::string>& namespaces,
                          std::span<const Object* const> applied) {
  using api::kinds::limitRanges, api::kinds::quotas, api::kinds::serviceAccounts;
  reader.list(clusterWideKinds(), "");
  if (reader.forbidden.contains("Namespace")) getNamespaces(reader, namespaces);
  // Most servers have neither of these.
  if (reader.list({ListedKind::of(api::kinds::mutatingBindings)}, ""))
    reader.list({ListedKind::of(api::kinds::mutatingPolicies)}, "");
  for (const std::string& ns : namespaces) reader.list(ListedKind::all({limitRanges, quotas, serviceAccounts}), ns);
  const std::vector<Object> read = reader.objects();
  std::vector<const Object*> objects = pointersTo(read);
  objects.insert(objects.end(), applied.begin(), applied.end());
  listParameters(reader, namespaces, objects);
}

void learnSurroundings(Side& wanted, const Kubectl& kubectl) {
  std::set<std::string> namespaces;
  std::set<std::string_view> groups;
  std::vector<const Object*> applied;
  for (const Target& target : wanted.targets) {
    for (const Object& object : target.objects) {
      applied.push_back(&object);
      if (!api::isClusterScoped(object) && !hasPlaceholder(object.ns)) namespaces.emplace(object.effectiveNamespace());
      if (api::findKind(object) == nullptr) groups.insert(object.group);
    }
  }
  std::vector<Manifest> answers;
  ClusterReader reader(kubectl, answers);
  const auto live = std::make_shared<api::KnownCluster>();
  try {
    getDefinitions(reader, groups);
    listAdmissionObjects(reader, namespaces, applied);
    if (std::ranges::any_of(applied, &Object::isWorkload)) learnNodes(reader, namespaces, *live);
  } catch (const Failure&) {
    // Trouble with the cluster as a whole shows when the old side is read, which cannot do without it.
    for (const ListedKind& kind : clusterWideKinds()) {
      if (!reader.listed.contains({kind.kind, ""})) live->markUnread(kind.kind);
    }
  }
  for (const auto& [kind, ns] : reader.listed) live->markListed(kind, ns);
  for (const auto& [kind, complaint] : reader.forbidden) live->markUnread(kind);
  for (Manifest& answer : answers) live->add(std::move(answer));

  std::map<std::shared_ptr<const api::KnownCluster>, std::shared_ptr<const api::KnownCluster>> joint;
  for (Target& target : wanted.targets) {
    auto& both = joint[target.around];
    if (!both) both = target.around ? std::make_shared<api::KnownCluster>(target.around, live) : live;
    target.around = both;
  }
}

}  // namespace preroll::targets
