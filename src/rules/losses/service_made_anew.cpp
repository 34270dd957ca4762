#include "rules/rule.h"

namespace preroll::rules {
namespace {

/// A new Service that selects the same pods as one that is deleted.
const Entry* successorOf(const Entry& gone, const cluster::View& view) {
  const Field selector = (*gone.manifest)["spec"]["selector"];
  for (const Entry& entry : view.entries()) {
    const bool isNewService = entry.before == nullptr && entry.selection != nullptr && entry.selection->isService;
    if (isNewService && entry.place.ns == gone.place.ns && selector &&
        sameValue(*selector.node(), *entry.selection->selector().node()))
      return &entry;
  }
  return nullptr;
}

}  // namespace

void serviceMadeAnew(const Entry& entry, const Context& context, Warnings& warnings) {
  const api::Handling& handling = entry.handling;
  const bool isRecreated = handling.fate == api::Fate::recreated;
  if ((!isRecreated && handling.fate != api::Fate::deleted) || !entry.manifest->is("", "Service")) return;
  const Entry* successor = isRecreated ? &entry : successorOf(entry, context.view);
  if (successor == nullptr) return;

  const Field old = (*(isRecreated ? entry.before : &entry)->manifest)["spec"];
  const std::string_view type = old["type"].string();
  const std::string_view loss = type == "LoadBalancer" ? "its load balancer and its addresses go"
                                : type == "NodePort"   ? "its node ports and its cluster IP go"
                                : type == "ExternalName" || old["clusterIP"].string() == "None" ? "its DNS records go"
                                                                                                : "its cluster IP goes";
  warnings.report(
      RuleId::serviceMadeAnew, (*entry.manifest)["metadata"]["name"],
      fmt::format("{} deletes this Service and makes {}: {}, and traffic is lost until clients find the new one",
                  name(handling.applier), isRecreated ? "it anew" : nameOf(*successor->manifest) + " in its place",
                  loss),
      "add the new Service under another name first, move the clients, and remove the old one in a later change");
}

}  // namespace preroll::rules
