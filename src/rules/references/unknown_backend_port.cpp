#include <algorithm>
#include <set>

#include "manifest/variables.h"
#include "rules/pod_spec.h"
#include "rules/reference.h"
#include "rules/rule.h"

namespace preroll::rules {
namespace {

std::string_view textOf(const Field& field) { return field ? field.node()->text() : std::string_view(); }

/// The keys of a Service's port by which the object may choose it.
std::vector<std::string_view> keysFor(const Object& router) {
  if (router.group == "route.openshift.io") return {"name", "targetPort"};
  if (router.kind == "Ingress") return {"name", "port", "targetPort"};  // ingress-nginx takes the last one too.
  return {"name", "port"};
}

bool mayLeadTo(const Field& port, std::string_view wanted, std::span<const std::string_view> keys) {
  return std::ranges::any_of(keys, [&](std::string_view key) {
    const std::string_view own = textOf(key == "targetPort" ? targetOf(port) : port[key]);
    // A target port that has a name may stand for any number.
    const bool hidesNumber = key == "targetPort" && keys.size() == 2 && port[key].type() == Type::string;
    return own == wanted || hasPlaceholder(own) || (hidesNumber && isDigit(wanted.front()));
  });
}

}  // namespace

void unknownBackendPort(const Entry& entry, const Context& context, Warnings& warnings) {
  std::set<std::pair<std::string_view, std::string_view>> reported;
  for (const Reference& backend : backendsOf(*entry.object)) {
    const std::string_view wanted = textOf(backend.port);
    if (wanted.empty() || hasPlaceholder(wanted)) continue;
    const Entry* service =
        definitionFor(entry, context.view.find({cluster::hashOf(backend.ns)}, "", "Service", backend.name.string()));
    if (service == nullptr || service->rejected || !areAppliedTogether(entry, *service, context.view)) continue;
    const Field spec = (*service->object)["spec"];
    const std::vector<std::string_view> keys = keysFor(*entry.object);
    const auto isMeant = [&](const Field& port) { return mayLeadTo(port, wanted, keys); };
    if (spec["type"].string() == "ExternalName" || spec["ports"].items().empty() ||
        std::ranges::any_of(spec["ports"].items(), isMeant) || !reported.emplace(backend.name.string(), wanted).second)
      continue;

    const bool byName = !isDigit(wanted.front());
    std::vector<std::string_view> choices;
    for (const Field port : spec["ports"].items()) {
      const std::string_view choice = textOf(port[byName ? "name" : keys[1]]);
      if (!choice.empty()) choices.push_back(choice);
    }
    warnings.report(RuleId::unknownBackendPort, backend.port,
                    fmt::format("{} ({}) has no port {}, so this backend gets no traffic", nameOf(*service->object),
                                lineOf(*service, spec["ports"]), quote(wanted)),
                    suggestFrom(wanted, choices, "give the Service that port"));
  }
}

}  // namespace preroll::rules
