#include "admission/policies/policies.h"

#include "admission/policies/policy_run.h"
#include "api/kinds.h"
#include "api/schema.h"
#include "api/selector.h"
#include "support/format.h"
#include "support/text.h"

namespace preroll::admission {
namespace {

using Bound = Policies::Bound;

std::vector<Bound> boundPolicies(const cluster::Surroundings& surroundings, api::GroupKind policies,
                                 api::GroupKind bindings) {
  std::vector<Bound> all;
  for (const Object* binding : surroundings.find(bindings, api::Shelf())) {
    const Object* policy = surroundings.find(policies, "", (*binding)["spec"]["policyName"].string());
    if (policy != nullptr && (*policy)["spec"]["matchConstraints"]["resourceRules"]) all.push_back({policy, binding});
  }
  return all;
}

Truth matchesBound(const Bound& bound, Review& review) {
  Truth truth = matchesResources((*bound.policy)["spec"]["matchConstraints"], review);
  if (!truth.isNo()) truth.narrow(matchesResources((*bound.binding)["spec"]["matchResources"], review));
  return truth;
}

/// One binding's say on one request.
class Validation {
 public:
  Validation(const Bound& bound, Truth matches, Review& review, Answer& answer)
      : bound_(bound), spec_((*bound.policy)["spec"]), matches_(std::move(matches)), review_(review), answer_(answer) {}

  void run() {
    const Field reference = (*bound_.binding)["spec"]["paramRef"];
    if (!spec_["paramKind"] || !reference) return runWith(nullptr);
    const api::GroupKind kind{groupOf(spec_["paramKind"]["apiVersion"].string()), spec_["paramKind"]["kind"].string()};
    const bool isNamespaced = hasNamespaces(kind);
    const std::string_view ns = isNamespaced ? reference["namespace"].string(review_.object.effectiveNamespace()) : "";
    if (isNamespaced && !reference["namespace"] && review_.resource.isNamespaced == false)
      return misconfigured("cannot use namespaced paramRef in policy binding that matches cluster-scoped resources");
    std::vector<const Object*> found =
        review_.surroundings.find(kind, isNamespaced ? std::optional(api::Shelf(ns)) : std::nullopt);
    std::erase_if(found, [&](const Object* one) {
      return reference["name"] ? one->name != reference["name"].string()
                               : !api::selects(reference["selector"], (*one)["metadata"]["labels"]);
    });
    for (const Object* parameters : found) runWith(parameters);
    if (!found.empty()) return;
    const bool isAbsent = reference["name"] ? review_.surroundings.lacks(kind, ns, reference["name"].string())
                                            : review_.surroundings.hasAll(kind, ns);
    if (!isAbsent) return noteUnknown(fmt::format("its parameters, a {} that is not here", kind.kind));
    if (reference["parameterNotFoundAction"].string("Deny") == "Deny")
      misconfigured("no params found for policy binding with `Deny` parameterNotFoundAction");
  }

 private:
  /// Without a CRD, its objects tell.
  bool hasNamespaces(api::GroupKind kind) const {
    for (const api::Kind& known : api::kindsNamed(kind.kind)) {
      if (known.group == kind.group) return known.namespaced;
    }
    for (const Object* definition : review_.surroundings.find(api::kinds::definitions, api::Shelf(kind.group))) {
      if (api::GroupKind::definedBy(*definition) == kind)
        return (*definition)["spec"]["scope"].string() == "Namespaced";
    }
    return std::ranges::any_of(review_.surroundings.find(kind, std::nullopt),
                               [](const Object* one) { return !one->ns.empty(); });
  }

  bool hasAction(std::string_view action) const {
    return std::ranges::count((*bound_.binding)["spec"]["validationActions"].items(), action, &Node::text) > 0;
  }
  bool ignoresFailures() const { return spec_["failurePolicy"].string() == "Ignore"; }

  void runWith(const Object* parameters) {
    if (!hasAction("Deny") && !hasAction("Warn")) return;
    const Truth matches = matches_;
    isSecret_ = review_.object.isSecret() || (parameters != nullptr && parameters->isSecret());
    PolicyRun run(spec_, parameters, review_);
    const PolicyRun::Result conditions = run.matchConditions();
    if (conditions.value.is(cel::Kind::error)) return fail(conditions);
    if (conditions.value.isFalse()) return;
    answer_.isJudged = true;
    if (conditions.value.isFault()) matches_.narrow(Truth::unknown(std::string(conditions.value.text())));
    for (const Field validation : spec_["validations"].items()) {
      const PolicyRun::Result result = run.evaluate(validation["expression"]);
      if (result.value.is(cel::Kind::unknown)) {
        noteUnknown(result.value.text());
      } else if (result.value.is(cel::Kind::error)) {
        fail(result);
      } else if (!result.value.isTrue()) {
        const auto computed = isSecret_ ? std::nullopt : run.message(validation["messageExpression"]);
        const std::string_view fixed = trimmed(validation["message"].string());
        deny(result, computed.value_or(fixed.empty() ? "failed expression: " + result.program->excerpt()
                                                     : cutShort(fixed, limits::messageBytes)));
      }
    }
    for (const Field annotation : spec_["auditAnnotations"].items()) {
      if (const PolicyRun::Result result = run.evaluate(annotation["valueExpression"]);
          result.value.is(cel::Kind::error))
        fail(result);
    }
    matches_ = matches;
  }

  void fail(const PolicyRun::Result& result) {
    if (ignoresFailures()) return;
    deny(result, fmt::format("expression '{}' resulted in {}", result.program->excerpt(),
                             isSecret_ ? "an error" : "error: " + result.program->describe(result.value)));
  }

  void deny(const PolicyRun::Result& result, const std::string& reason) {
    Objection objection = objectionFor(reason, review_.placeOf(result.lastRead), hasAction("Deny"));
    objection.help = "the policy requires " + result.program->excerpt();
    // What a CRD would fill in lies outside the metadata.
    if (!review_.resource.hasSchema && !pathOf(*review_.request.written, objection.field).isWithin("metadata"_path) &&
        objection.field.type() == Type::map) {
      objection.severity = Severity::warning;
      objection.message += "; this may pass with the defaults of its CRD, which is not here";
    }
    add(std::move(objection));
  }

  /// This refuses the request whatever the binding's actions are.
  void misconfigured(const std::string& reason) {
    if (!ignoresFailures()) add(objectionFor("failed to configure binding: " + reason, review_.placeOf(nullptr), true));
  }

  Objection objectionFor(const std::string& reason, const Field& field, bool denies) const {
    return {RuleId::deniedByPolicy, field,
            fmt::format("ValidatingAdmissionPolicy '{}' with binding '{}' {}: {}", bound_.policy->name,
                        bound_.binding->name, denies ? "denied request" : "warns", reason),
            "add the parameters, or mend the binding's paramRef", denies ? Severity::error : Severity::warning};
  }

  void add(Objection objection) {
    if (!matches_.isYes()) return noteUnknown(matches_.dependsOn);
    answer_.objections.push_back(std::move(objection));
  }

  void noteUnknown(std::string_view what) {
    answer_.objections.push_back(
        {RuleId::uncheckedAdmission, review_.placeOf(nullptr),
         fmt::format("ValidatingAdmissionPolicy '{}' may refuse this: it depends on {}", bound_.policy->name, what),
         "give what is missing with --cluster or --var; `kubectl apply --dry-run=server` checks the rest",
         Severity::note, review_.surroundings.isApplied(*bound_.policy) ? nullptr : bound_.policy});
  }

  const Bound& bound_;
  Field spec_;
  Truth matches_;
  Review& review_;
  Answer& answer_;
  bool isSecret_ = false;  ///< A computed message or an error could show a Secret's value.
};

bool mayMeetConditions(const Field& spec, Review& review) {
  return spec["paramKind"] || !spec["matchConditions"] ||
         !PolicyRun(spec, nullptr, review).matchConditions().value.isFalse();
}

}  // namespace

Policies::Policies(const cluster::Surroundings& surroundings)
    : validating_(boundPolicies(surroundings, api::kinds::policies, api::kinds::bindings)),
      mutating_(boundPolicies(surroundings, api::kinds::mutatingPolicies, api::kinds::mutatingBindings)),
      webhooks_(surroundings.find(api::kinds::mutatingWebhooks, api::Shelf())) {}

void Policies::validate(Review& review, Answer& answer) const {
  for (const Bound& bound : isExempt(review.object) ? std::span<const Bound>() : validating_) {
    if (Truth matches = matchesBound(bound, review); !matches.isNo())
      Validation(bound, std::move(matches), review, answer).run();
  }
}

const Object* Policies::mutatorOf(Review& review) const {
  if (isExempt(review.object) || review.request.operation == Operation::remove) return nullptr;
  for (const Object* configuration : webhooks_) {
    for (const Field hook : (*configuration)["webhooks"].items()) {
      if (!hook["rules"].items().empty() && !matchesResources(hook, review).isNo() && mayMeetConditions(hook, review))
        return configuration;
    }
  }
  for (const Bound& bound : mutating_) {
    if (!matchesBound(bound, review).isNo() && mayMeetConditions((*bound.policy)["spec"], review)) return bound.policy;
  }
  return nullptr;
}

}  // namespace preroll::admission
