#include "admission/admitter.h"

#include <utility>

#include "admission/plugins/limit_range.h"
#include "admission/plugins/quota.h"
#include "admission/plugins/references.h"
#include "api/kinds.h"
#include "api/pod.h"
#include "support/format.h"
#include "support/text.h"

namespace preroll::admission {
namespace {

bool hasPodSecurityLabel(const Object* space) {
  return std::ranges::any_of((*space)["metadata"]["labels"].members(),
                             [](const Node& label) { return label.key().starts_with(podSecurityPrefix); });
}

bool hasPlugins(const cluster::Surroundings& surroundings) {
  const Target& target = surroundings.target();
  if (target.around || target.podSecurity != PodSecurityLevel::privileged) return true;
  const cluster::Manifests& manifests = surroundings.manifests();
  for (const api::ObjectIndex* side : {&manifests.after, &manifests.before}) {
    for (const api::GroupKind kind : {api::kinds::limitRanges, api::kinds::quotas, api::kinds::runtimeClasses,
                                      api::kinds::mutatingWebhooks, api::kinds::mutatingBindings}) {
      if (side->has(kind)) return true;
    }
    if (std::ranges::any_of(side->find(api::kinds::namespaces, std::nullopt), hasPodSecurityLabel)) return true;
  }
  return std::ranges::any_of(manifests.deliveries, [](const Delivery* one) { return !one->namespaceLabels.empty(); });
}

/// Points the objections from `first` on, which are about `tree`, at what was written.
void pointAtWritten(const Request& request, const Node& tree, std::size_t first, Answer& answer) {
  for (Objection& objection : std::span(answer.objections).subspan(first))
    objection.field = originOf(objection.field, tree, *request.written);
}

}  // namespace

Admitter::Admitter(const cluster::Surroundings& surroundings, const api::Server& server,
                   const validate::CustomSchemas& schemas)
    : surroundings_(surroundings),
      server_(server),
      schemas_(schemas),
      policies_(surroundings),
      isIdle_(!policies_.hasValidating() && !hasPlugins(surroundings)) {}

const NamespaceFacts& Admitter::factsFor(const Object& object) const {
  const std::string_view folder = surroundings_.target().isLoose() ? object.source->folder() : "";
  const std::scoped_lock held(lock_);
  return facts_.try_emplace({object.ns, folder}, object, surroundings_, server_).first->second;
}

Object Admitter::completed(const Object& pod, Arena& arena) const {
  Answer answer{pod};
  fillInResources(factsFor(pod).limitRanges, answer, arena);
  followReferences(surroundings_, false, answer, arena);
  return answer.admitted;
}

Answer Admitter::answer(const Request& request, Arena& arena) const {
  const Object& object = request.object;
  const Resource resource = resourceOf(object);
  const NamespaceFacts& facts = factsFor(object);
  Answer answer{object};
  if (request.operation == Operation::create && request.handling != nullptr && resource.isNamespaced == true)
    checkNamespace(request, facts, answer);
  if (request.operation != Operation::remove) {
    const std::size_t first = answer.objections.size();
    if (object.is("", "Namespace")) checkPodSecurityLabels(request, answer);
    if (object.is("", "PersistentVolumeClaim")) checkLimitRanges(facts.limitRanges, answer);
    pointAtWritten(request, *object.root, first, answer);
    if (object.is("", "Pod")) admitPod(request, facts, answer, arena);
  }
  Review review({request, answer.admitted, resource, facts, surroundings_, server_, schemas_, arena});
  policies_.validate(review, answer);
  if (const Object* mutator = policies_.mutatorOf(review)) noteMutator(*mutator, review, answer);
  return answer;
}

void Admitter::checkNamespace(const Request& request, const NamespaceFacts& facts, Answer& answer) const {
  if (!facts.isAbsent) return;
  // Only the command line says whether Helm is to make it.
  const Release* release = surroundings_.target().release.get();
  const bool mayBeMade = request.handling->isOfRelease && !surroundings_.target().delivery &&
                         (release == nullptr || release->ns == request.object.ns);
  answer.objections.push_back({RuleId::unmetReference, Field(*request.written)["metadata"]["namespace"],
                               fmt::format("namespaces {} not found{}", quote(request.object.ns),
                                           mayBeMade ? ", unless Helm is run with --create-namespace" : ""),
                               "add the Namespace, or mend its name", mayBeMade ? Severity::note : Severity::error});
}

void Admitter::admitPod(const Request& request, const NamespaceFacts& facts, Answer& answer, Arena& arena) const {
  std::size_t first = answer.objections.size();
  // Each step leaves a new tree, so its objections are placed before the next.
  const auto place = [&](const Node& tree) {
    pointAtWritten(request, tree, std::exchange(first, answer.objections.size()), answer);
  };
  const bool isNew = request.operation == Operation::create;
  if (isNew) {
    fillInResources(facts.limitRanges, answer, arena);
    checkLimitRanges(facts.limitRanges, answer);
    const Node& withResources = *answer.admitted.root;
    followReferences(surroundings_, facts.lacksAccounts, answer, arena);
    place(withResources);
  }
  // Of a running pod, only another image is judged anew.
  const auto imagesOf = [](const Object& pod) {
    std::string images;
    api::forEachContainer(pod["spec"],
                          [&](const Field& container) { images.append(container["image"].string()).append(" "); });
    return images;
  };
  if (isNew || imagesOf(request.object) != imagesOf(*request.old)) {
    answer.isJudged = answer.isJudged || facts.enforced.level != PodSecurityLevel::privileged;
    if (auto refusal = checkPodSecurity(answer.admitted, facts.enforced)) {
      answer.objections.push_back(std::move(*refusal));
    } else if (auto warning = checkPodSecurity(answer.admitted, facts.warned)) {
      warning->severity = Severity::warning;
      warning->message += "; the namespace only warns of that";
      answer.objections.push_back(std::move(*warning));
    }
  }
  if (isNew) checkRequiredAmounts(facts.quotas, answer);
  place(*answer.admitted.root);
}

void Admitter::noteMutator(const Object& mutator, Review& review, Answer& answer) const {
  answer.mutator = fmt::format("{} {}", mutator.kind, quote(mutator.name));
  // Many charts bring a webhook for their own kinds, which matters only where something else judges those.
  if (answer.refusal() != nullptr || (!answer.isJudged && surroundings_.isApplied(mutator))) return;
  answer.objections.push_back(
      {RuleId::mayBeMutated, review.placeOf(nullptr),
       fmt::format("{} may change objects such as this, or their pods, and with that the server's answer",
                   answer.mutator),
       "`kubectl apply --dry-run=server` shows what it does to the object itself", Severity::note});
}

}  // namespace preroll::admission
