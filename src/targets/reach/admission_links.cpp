#include "targets/reach/admission_links.h"

#include "api/kinds.h"
#include "api/pod.h"
#include "support/text.h"

namespace preroll::targets {
namespace {

bool maySupply(const Outline& outline, std::string_view kindName) {
  const std::string kind(kindName);
  const auto spellsIt = [&](const Reading* reading) { return reading->mentions("kind: " + kind); };
  return outline.mentions(kind) && (outline.mayHoldKind(kind) || std::ranges::any_of(outline.templates, spellsIt) ||
                                    std::ranges::any_of(outline.settings, spellsIt));
}

bool mayUseNamespace(const Target& target, const Outline& outline, const std::string& ns) {
  const auto isIt = [&](const auto& variable) { return variable.second == ns; };
  return ns == "default" || (target.delivery && target.delivery->object.ns == ns) || outline.mentions(ns) ||
         std::ranges::any_of(outline.variables, isIt);
}

bool setsPodSecurity(const Object& object) {
  return object.is("", "Namespace") &&
         std::ranges::any_of(object["metadata"]["labels"].members(), [](const Node& label) {
           return label.key().starts_with(podSecurityPrefix) && isAmong(label.text(), {"baseline", "restricted"});
         });
}

bool limitsResources(const Object& object) {
  return api::GroupKind::of(object) == api::kinds::limitRanges || api::GroupKind::of(object) == api::kinds::quotas;
}

std::string_view namespaceOf(const Object& object) {
  return object.is("", "Namespace") ? object.name : object.effectiveNamespace();
}

constexpr std::pair<api::GroupKind, std::string_view> podReferences[] = {
    {api::kinds::serviceAccounts, "serviceAccountName"},
    {api::kinds::priorityClasses, "priorityClassName"},
    {api::kinds::runtimeClasses, "runtimeClassName"}};

}  // namespace

AdmissionLinks::AdmissionLinks(const Side& after) {
  for (const Target& target : after.targets) {
    Judges& judges = clusters_[target.cluster];
    for (const Object& object : target.cluster.empty() ? std::span<const Object>() : target.objects) {
      if (api::GroupKind::of(object) == api::kinds::policies) judges.policies.push_back(&object);
      judges.hasOthers = judges.hasOthers || limitsResources(object) || setsPodSecurity(object);
    }
  }
}

AdmissionLinks::Judges AdmissionLinks::judgesFor(const Target& target) const {
  const auto found = clusters_.find(target.cluster);
  Judges judges = found != clusters_.end() ? found->second : Judges();
  if (target.around && !target.cluster.empty())
    std::ranges::copy(target.around->find(api::kinds::policies, api::Shelf()), std::back_inserter(judges.policies));
  judges.hasOthers = judges.hasOthers || target.around || target.podSecurity != PodSecurityLevel::privileged;
  return judges;
}

std::vector<AdmissionLinks::Test> AdmissionLinks::judgesOf(const Object& object, const Target& target) {
  std::vector<Test> tests;
  const auto ask = [&](std::string_view kind, std::string_view name, Test test) {
    if (asked_.emplace(target.cluster, kind, name).second) tests.push_back(std::move(test));
  };
  const auto askForKind = [&](std::string_view kind) {
    ask(kind, "", [kind](const Target&, const Outline& outline) { return maySupply(outline, kind); });
  };
  const auto askForObject = [&](std::string_view kind, std::string_view name) {
    if (!name.empty())
      ask(kind, name, [kind, own = std::string(name)](const Target&, const Outline& outline) {
        return outline.mayHold(std::string(kind), own);
      });
  };
  const std::string ns(namespaceOf(object));
  const Judges judges = judgesFor(target);
  // Even a target outside a cluster may bring what --cluster lacks.
  if (judges.hasOthers || !judges.policies.empty()) {
    const Node* pods = api::podTemplateOf(object);
    for (const auto& [kind, key] : podReferences)
      askForObject(kind.kind, pods != nullptr ? Field(*pods)["spec"][key].string() : "");
  }
  if (target.around || !judges.policies.empty()) askForObject(api::kinds::namespaces.kind, ns);
  if (target.cluster.empty()) return tests;

  askForKind(api::kinds::policies.kind);
  askForKind(api::kinds::bindings.kind);
  ask("", ns, [ns](const Target& other, const Outline& outline) {
    const bool mayJudge =
        maySupply(outline, api::kinds::limitRanges.kind) || maySupply(outline, api::kinds::quotas.kind) ||
        (outline.mentions(std::string(podSecurityPrefix)) &&
         (maySupply(outline, api::kinds::namespaces.kind) || outline.mentions("managedNamespaceMetadata")));
    return mayJudge && mayUseNamespace(other, outline, ns);
  });
  for (const Object* policy : judges.policies) {
    if (const Field kind = (*policy)["spec"]["paramKind"]["kind"]) askForKind(kind.string());
  }
  for (const api::GroupKind kind :
       {api::kinds::mutatingWebhooks, api::kinds::mutatingPolicies, api::kinds::mutatingBindings}) {
    if (judges.hasOthers || !judges.policies.empty()) askForKind(kind.kind);
  }
  return tests;
}

AdmissionLinks::Test AdmissionLinks::subjectsOf(const Object& object, const Target& target) const {
  if (target.cluster.empty()) return {};
  const api::GroupKind kind = api::GroupKind::of(object);
  const Judges judges = judgesFor(target);
  const auto takesIt = [&](const Object* policy) {
    return (*policy)["spec"]["paramKind"]["kind"].string() == object.kind;
  };
  if (kind == api::kinds::policies || kind == api::kinds::bindings || std::ranges::any_of(judges.policies, takesIt))
    return [](const Target&, const Outline&) { return true; };
  if (limitsResources(object) || setsPodSecurity(object) ||
      (kind == api::kinds::namespaces && !judges.policies.empty()))
    return [ns = std::string(namespaceOf(object))](const Target& other, const Outline& outline) {
      return mayUseNamespace(other, outline, ns);
    };
  if (kind == api::kinds::priorityClasses || kind == api::kinds::runtimeClasses)
    return [name = std::string(object.name)](const Target&, const Outline& outline) { return outline.mentions(name); };
  return {};
}

}  // namespace preroll::targets
