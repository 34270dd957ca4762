#include "targets/live/scheduling_objects.h"

#include "api/kinds.h"
#include "api/schema.h"
#include "support/format.h"
#include "targets/live/server_facts.h"
#include "targets/live/snapshot_items.h"

namespace preroll::targets {
namespace {

void listInPages(ClusterReader& reader, api::GroupKind kind, const std::string& ns, const ObjectVisit& visit) {
  reader.listInPages(kind.kind,
                     fmt::format("/{}/v1/{}{}", kind.group.empty() ? "api" : fmt::format("apis/{}", kind.group),
                                 ns.empty() ? "" : fmt::format("namespaces/{}/", ns), api::pluralOf(kind.kind)),
                     [&](const Object& object) {
                       if (api::GroupKind::of(object) == kind) visit(object);
                     });
}

}  // namespace

void listNodes(ClusterReader& reader, const ObjectVisit& visit) { listInPages(reader, api::kinds::nodes, "", visit); }

bool listNodeContents(ClusterReader& reader, const std::string& podsIn, const std::set<std::string>& claimsIn,
                      const ObjectVisit& visit) {
  listInPages(reader, api::kinds::pods, podsIn, visit);
  bool hasClaims = false;
  for (const std::string& ns : claimsIn) {
    listInPages(reader, api::kinds::claims, ns, [&](const Object& claim) {
      hasClaims = true;
      visit(claim);
    });
  }
  if (hasClaims) {
    listInPages(reader, api::kinds::volumes, "", visit);
    listInPages(reader, api::kinds::csiDrivers, "", visit);
  }
  // Where a provider runs it outside the cluster, this is all that shows of it.
  return reader.hasConfigMap("kube-system", "cluster-autoscaler-status");
}

void learnNodes(ClusterReader& reader, const std::set<std::string>& namespaces, api::KnownCluster& known) {
  std::string items;
  const auto keep = [&](const Object& object) { items.append(snapshotItemOf(object).value_or("")).append("\n"); };
  listNodes(reader, keep);
  if (items.empty()) return;
  if (listNodeContents(reader, "", namespaces, keep)) known.markNodeAutoscaler();
  known.addExcerpts(parseManifest(clusterFileName, std::move(items)));
}

}  // namespace preroll::targets
