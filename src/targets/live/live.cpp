#include "targets/live/live.h"

#include <algorithm>
#include <unordered_set>

#include "api/definitions.h"
#include "api/helm.h"
#include "manifest/findings.h"
#include "support/format.h"
#include "targets/live/cluster_reader.h"
#include "targets/live/server_facts.h"
#include "targets/owners.h"

namespace preroll::targets {
namespace {

bool isSecret(const Object& object) { return object.is("", "Secret"); }

void noteForbidden(const ClusterReader& reader, Side& live) {
  for (const auto& [kind, complaint] : reader.forbidden) {
    live.diagnostics.push_back(
        diagnose(RuleId::unknownOldSide, {.file = clusterFileName},
                 fmt::format("no {} could be read, so the plan does without them: {}", kind, complaint),
                 "let this user get and list them"));
  }
}

/// The apply would fail, unless the same run brings the CRD.
void refuseUnserved(const ClusterReader& reader, Side& wanted) {
  if (reader.unserved.empty()) return;
  std::set<api::GroupKind> defined;
  for (const Target& target : wanted.targets) {
    for (const Object& object : target.objects) {
      if (object.isCustomResourceDefinition()) defined.insert(api::GroupKind::definedBy(object));
    }
  }
  for (const Target& target : wanted.targets) {
    for (const Object& object : target.objects) {
      if (isBuiltInGroup(object.group) || defined.contains(api::GroupKind::of(object))) continue;
      if (!reader.unserved.contains({std::string(object.apiVersion), std::string(object.kind)})) continue;
      Findings(object, wanted.diagnostics)
          .report(RuleId::unknownKind, object["kind"],
                  fmt::format("the cluster does not serve {} {}", object.apiVersion, object.kind),
                  "install its CRD first, or check the spelling and the version");
      wanted.diagnostics.back().applier = target.applier.resolved();
    }
  }
}

/// Only the cluster knows for sure which custom kinds have no namespace.
void dropNamespaces(const std::vector<Object>& cluster, std::vector<Object>& objects) {
  std::unordered_set<std::size_t> clusterWide;
  for (const Object& object : cluster) {
    if (object.ns.empty()) clusterWide.insert(object.nameHash);
  }
  for (Object& object : objects) {
    if (clusterWide.contains(object.nameHash)) object.ns = {};
  }
}

Target pastIn(const std::vector<Object>& cluster, const ClusterDump& dump, const Target& target, const Target* record) {
  std::vector<Object> sought = target.objects;
  if (record != nullptr) {
    sought.insert(sought.end(), record->objects.begin(), record->objects.end());
    dropNamespaces(cluster, sought);
  } else if (target.release) {
    std::ranges::copy_if(cluster, std::back_inserter(sought), [&](const Object& object) {
      return object.isWorkload() && object.annotation(api::releaseNameKey).string() == target.release->name;
    });
  }
  const bool mayAdopt = std::ranges::any_of(target.objects, [](const Object& o) { return o.is("apps", "ReplicaSet"); });
  Target past{.name = target.name,
              .objects = dump.pastOf(sought, mayAdopt),
              .declared = target.declared,
              .isPart = target.isPart,
              .rendered = target.rendered,
              .isExcerpt = true};
  if (record == nullptr) {
    past.unreadKinds.insert("Secret");
    return past;
  }
  // No Secret is read from the cluster, so the record stands in for the release's own.
  past.release = record->release;
  std::ranges::copy_if(record->objects, std::back_inserter(past.objects), isSecret);
  return past;
}

}  // namespace

Side loadLive(Side& wanted, const Kubectl& kubectl, ReleaseRecords& records) {
  std::set<std::string_view> namespaces;
  std::vector<const Object*> others;
  const auto seek = [&](const Object& object) {
    if (object.isWorkload()) {
      namespaces.insert(object.effectiveNamespace());
    } else if (!object.name.empty() && !isSecret(object)) {
      others.push_back(&object);
    }
  };
  for (const Target& target : wanted.targets) {
    std::ranges::for_each(target.objects, seek);
    if (const Target* record = records.find(target)) std::ranges::for_each(record->objects, seek);
  }

  Side live{.folder = wanted.folder};
  ClusterReader reader(kubectl, live.manifests);
  // These come first, so that an autoscaler is known in the version that its manifest has.
  reader.get(others);
  for (const std::string_view ns : namespaces) reader.listWorkloads(ns);
  const std::vector<Object> cluster = reader.objects();
  noteForbidden(reader, live);
  refuseUnserved(reader, wanted);

  const ClusterDump dump(cluster);
  bool hasUnreadSecrets = false;
  for (Target& target : wanted.targets) {
    dropNamespaces(cluster, target.objects);
    Target& past = live.targets.emplace_back(pastIn(cluster, dump, target, records.find(target)));
    for (const auto& [kind, complaint] : reader.forbidden) past.unreadKinds.insert(kind);
    hasUnreadSecrets = hasUnreadSecrets || (past.mayLack("Secret") && std::ranges::any_of(target.objects, isSecret));
    for (const Object& object : target.objects) {
      if (!object.isWorkload() || !past.mayLack(object.kind) || !live.gaps.empty()) continue;
      live.gaps.push_back({.kind = Gap::Kind::side,
                           .path = "the cluster",
                           .reason = fmt::format("lets this user read no {}", object.kind),
                           .help = "let this user list them"});
    }
  }
  if (hasUnreadSecrets) {
    live.diagnostics.push_back(
        diagnose(RuleId::unknownOldSide, {.file = clusterFileName},
                 "Secrets are not read, so it is not known whether those in the manifests change",
                 "to see that, compare with --base or --from"));
  }
  records.moveInto(live);
  return live;
}

Side loadLiveWorkloads(const std::string& ns, const Kubectl& kubectl) {
  Side live;
  ClusterReader reader(kubectl, live.manifests);
  reader.listWorkloads(ns);
  live.targets.push_back({.name = ns, .objects = reader.objects()});
  noteForbidden(reader, live);
  return live;
}

}  // namespace preroll::targets
