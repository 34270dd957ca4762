// Each folder of testdata/helm has an old and a new chart, and what Helm 3 and Helm 4 did with the upgrade. Each of
// testdata/argocd has an old and a new repository, and what Argo CD did with the new commit.

#include <set>

#include "harness/repository.h"
#include "manifest/reader.h"
#include "support/format.h"

namespace preroll::testing {
namespace {

using Names = std::set<std::string>;

Names recordedNames(const Field& record, std::initializer_list<std::string_view> keys,
                    std::span<const std::string_view> kinds) {
  Names names;
  for (const std::string_view key : keys) {
    for (const Node& name : record[key].items()) {
      if (isAmong(split(name.text(), '/').front(), kinds)) names.emplace(name.text());
    }
  }
  return names;
}

Names reportedNames(const Field& list, std::string_view applier, std::string_view key, std::string_view value,
                    std::span<const std::string_view> kinds) {
  Names names;
  for (const Field item : list.items()) {
    if (item["applier"].string() == applier && item[key].string() == value && isAmong(item["kind"].string(), kinds))
      names.insert(fmt::format("{}/{}/{}", item["kind"].string(), item["namespace"].string(), item["name"].string()));
  }
  return names;
}

void checkAgainstRecord(const Field& report, const Field& record) {
  // A refused upgrade is often partly applied, so only its verdict counts. Jobs come and go as hooks.
  constexpr std::array<std::string_view, 10> lasting = {"Deployment",
                                                        "StatefulSet",
                                                        "DaemonSet",
                                                        "Service",
                                                        "ConfigMap",
                                                        "Secret",
                                                        "PersistentVolumeClaim",
                                                        "ServiceAccount",
                                                        "CustomResourceDefinition",
                                                        "Namespace"};
  INFO(record["message"].string() << '\n' << toJson(*report["diagnostics"].node()));
  const bool passes = report["summary"]["errors"].integer() == 0 && report["failures"].items().empty();
  CHECK(passes == record["valid"].isTrue());
  if (!record["valid"].isTrue()) return;

  const Names rolled = recordedNames(record, {"rolled", "replaced"}, workloadKinds);
  Names scaled = recordedNames(record, {"scaled"}, workloadKinds);
  std::erase_if(scaled, [&](const std::string& name) { return rolled.contains(name); });
  const std::string_view applier = record.key();
  CHECK(reportedNames(report["plans"], applier, "change", "rollout", workloadKinds) == rolled);
  CHECK(reportedNames(report["plans"], applier, "change", "scale", workloadKinds) == scaled);
  CHECK(reportedNames(report["changes"], applier, "action", "delete", lasting) ==
        recordedNames(record, {"deleted"}, lasting));
  // The Namespace that Argo CD makes for a destination is in no manifest.
  const auto written = std::span(lasting).first(lasting.size() - (applier == "argocd" ? 1 : 0));
  CHECK(reportedNames(report["changes"], applier, "action", "create", written) ==
        recordedNames(record, {"created"}, written));
}

}  // namespace

TEST_CASE("upgrades agree with those recorded from Helm 3 and Helm 4", "[renderers]") {
  const std::vector<std::string> folders = entriesOf(projectPath("testdata/helm"));
  REQUIRE(folders.size() > 30);
  for (const std::string& folder : folders) {
    INFO(folder);
    const Repository repo;
    repo.shell(fmt::format("cp -r '{}'/old/* .", folder));
    repo.commit();
    repo.shell(fmt::format(R"(rm -r ./* && cp -r '{}'/new/* .
      for applier in helm3 helm4; do
        preroll plan chart --base HEAD --release app -n shop --applier $applier --kubernetes-version 1.34 \
          $(test -e values.yaml && echo -f values.yaml) --format json >$applier.out &
      done; wait)",
                           folder));
    const Manifest recorded = parseDocuments("", readText(folder + "/expect.json"));
    for (const Node& record : Field(*recorded.documents.at(0))["answers"].members()) {
      INFO(record.key());
      const Manifest report = parseDocuments("", readText(fmt::format("{}/{}.out", repo.path(), record.key())));
      CHECK(Field(*report.documents.at(0))["failures"].items().empty());
      checkAgainstRecord(*report.documents.at(0), record);
    }
  }
}

TEST_CASE("syncs agree with those recorded from Argo CD", "[renderers]") {
  const std::vector<std::string> folders = entriesOf(projectPath("testdata/argocd"));
  REQUIRE(folders.size() > 30);
  for (const std::string& folder : folders) {
    INFO(folder);
    const Repository repo;
    repo.shell(fmt::format("cp -r '{}'/old/. .", folder));
    repo.commit();
    repo.shell(fmt::format(
        "git remote add origin https://git.example.com/shop/platform.git && git rm -qr . && cp -r '{}'/new/. .",
        folder));
    const Summary summary = repo.report("preroll plan --base HEAD --kubernetes-version 1.34");
    const Manifest report = parseDocuments("", summary.outcome.out);
    const Manifest recorded = parseDocuments("", readText(folder + "/expect.json"));
    checkAgainstRecord(*report.documents.at(0), Field(*recorded.documents.at(0))["answers"]["argocd"]);
  }
}

}  // namespace preroll::testing
