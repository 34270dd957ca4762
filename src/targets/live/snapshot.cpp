#include "targets/live/snapshot.h"

#include "api/kinds.h"
#include "support/format.h"
#include "support/text.h"
#include "targets/live/admission_objects.h"
#include "targets/live/scheduling_objects.h"
#include "targets/live/server_facts.h"
#include "targets/live/snapshot_items.h"

namespace preroll::targets {

TakenSnapshot takeSnapshot(const Kubectl& kubectl, const std::string& ns) {
  std::vector<Manifest> answers;
  ClusterReader reader(kubectl, answers);
  listAdmissionObjects(reader, {ns}, {});

  std::map<std::tuple<std::string, std::string, std::string, std::string>, std::string> items;
  const auto keep = [&](const Object& object) {
    if (auto item = snapshotItemOf(object))
      items.insert_or_assign(
          {std::string(object.kind), std::string(object.group), std::string(object.ns), std::string(object.name)},
          std::move(*item));
  };
  std::ranges::for_each(reader.objects(), keep);
  reader.listInPages(api::kinds::definitions.kind, "/apis/apiextensions.k8s.io/v1/customresourcedefinitions", keep);
  listNodes(reader, keep);
  const bool hasAutoscaler = listNodeContents(reader, ns, {ns}, keep);

  TakenSnapshot snapshot;
  std::vector<std::string> listed;
  std::vector<std::string> unknown;
  std::vector<std::string> lines;
  listed.reserve(reader.listed.size());
  for (const auto& [kind, where] : reader.listed)
    listed.push_back(fmt::format(R"({{"kind":{}{}}})", jsonString(kind),
                                 where.empty() ? "" : R"(,"namespace":)" + jsonString(where)));
  for (const auto& [kind, complaint] : reader.forbidden) {
    unknown.push_back(jsonString(kind));
    snapshot.remarks.push_back(
        fmt::format("no {} could be listed, so they are recorded as unknown: {}", kind, complaint));
  }
  lines.reserve(items.size());
  for (auto& [key, item] : items) lines.push_back('\n' + std::move(item));
  snapshot.text = fmt::format(
      R"({{"apiVersion":"{}/v1","kind":"{}","formatVersion":{},"kubernetesVersion":{},{}"listed":[{}],"unknown":[{}],"items":[{}{}]}}{})",
      api::snapshotKind.group, api::snapshotKind.kind, api::snapshotFormatVersion, jsonString(reportedVersion(kubectl)),
      hasAutoscaler ? R"("nodeAutoscaler":true,)" : "", joined(listed, ","), joined(unknown, ","), joined(lines, ","),
      '\n', '\n');
  return snapshot;
}

}  // namespace preroll::targets
