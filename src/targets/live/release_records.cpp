#include "targets/live/release_records.h"

#include "support/format.h"
#include "support/text.h"
#include "targets/live/server_facts.h"
#include "targets/owners.h"

namespace preroll::targets {

const Target* ReleaseRecords::find(const Target& target) {
  if (!target.isRelease()) return nullptr;
  const Release& release = *target.release;
  const std::scoped_lock lock(mutex_);
  const auto [entry, isNew] = records_.try_emplace({release.ns, release.name});
  Target& record = entry->second;
  if (!isNew || release.name.starts_with('-')) return record.release ? &record : nullptr;

  constexpr const char* layout =
      "--template=#{{ .Release.Version }}\n{{ .Release.Manifest }}{{ range .Release.Hooks }}\n---\n{{ .Manifest }}{{ "
      "end }}\n";
  const std::string& storage = release.storage.empty() ? release.ns : release.storage;
  Completed answer = kubectl_.attemptHelm({"get", "all", "--namespace=" + storage, layout, "--", release.name});
  const auto revision =
      answer.out.starts_with('#') ? parseInteger(answer.out.substr(1, answer.out.find('\n') - 1)) : std::nullopt;
  if (!answer.succeeded || !revision) {
    if (contains(answer.err, "release: not found")) {
      if (!release.isNamed) {
        store_.diagnostics.push_back(
            diagnose(RuleId::unknownOldSide, {.file = clusterFileName},
                     fmt::format("namespace {} has no release {}, so this is planned as a first install",
                                 quote(storage), quote(release.name)),
                     "if it is installed, name its release with --release and --namespace"));
      }
      return nullptr;
    }
    store_.diagnostics.push_back(
        diagnose(RuleId::unknownOldSide, {.file = clusterFileName},
                 fmt::format("Helm's record of the release {} could not be read, so the chart is rendered as for a "
                             "first install, and only workloads are known to leave it: {}",
                             quote(release.name), complaintIn(answer.err)),
                 "let this user run `helm get all`, which reads a Secret"));
    return nullptr;
  }
  record.objects = store_.manifests.emplace_back(parseManifest(clusterFileName, std::move(answer.out))).objects;
  setDefaultNamespace(record.objects, store_.keep(release.ns));
  record.release = std::make_shared<Release>(Release{
      .name = release.name, .ns = release.ns, .isNamed = true, .revision = *revision, .recorded = record.objects});
  return &record;
}

void ReleaseRecords::moveInto(Side& side) {
  std::ranges::move(store_.manifests, std::back_inserter(side.manifests));
  std::ranges::move(store_.names, std::back_inserter(side.names));
  append(side.diagnostics, std::move(store_.diagnostics));
}

}  // namespace preroll::targets
