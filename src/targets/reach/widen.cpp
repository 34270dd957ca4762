#include "targets/reach/widen.h"

#include <algorithm>
#include <unordered_map>

#include "api/config_data.h"
#include "api/definitions.h"
#include "api/schema.h"
#include "support/text.h"
#include "targets/reach/admission_links.h"

namespace preroll::targets {
namespace {

/// Past this many changed objects, to search the text of every target for each would gain nothing.
constexpr std::size_t mostObjectsSought = 2000;

bool isHelmRelease(const Target& target) { return target.delivery && target.delivery->object.kind == "HelmRelease"; }

/// A target for another destination still takes its sources and values from the cluster that it is named after.
bool mayShareCluster(const Target& one, const Target& other) {
  const auto isFor = [](const std::string& remote, const std::string& home) { return remote.starts_with(home + ", "); };
  return one.cluster == other.cluster || isFor(one.cluster, other.cluster) || isFor(other.cluster, one.cluster);
}

bool isSource(std::string_view kind) {
  return isAmong(kind, {"GitRepository", "OCIRepository", "HelmRepository", "Bucket", "HelmChart", "ExternalArtifact",
                        "ArtifactGenerator"});
}

/// Whether it names a chart that may be the one that installs Flux or Argo CD, or objects for them.
bool mayBeOfGitOps(const Outline& outline) {
  return std::ranges::any_of(outline.manifests, [](const Reading* reading) {
    return std::ranges::any_of(
        reading->charts(), [](const std::string& name) { return contains(name, "flux") || contains(name, "argo"); });
  });
}

/// An object that one side has, and the other lacks or has with other values.
struct Difference {
  const Side* side;
  const Target* target;
  const Object* object;
  const Object* other = nullptr;
};

class Widening {
 public:
  Widening(const PartialSide& before, const PartialSide& after, const ChangedFiles& changed)
      : before_(before), after_(after), changed_(changed), admission_(after.side) {}

  std::set<std::string> run() {
    compareLeftOut();
    if (candidates_.empty()) return std::move(wanted_);
    for (const Side* side : {&before_.side, &after_.side}) {
      for (const Target& target : side->targets) {
        if (!side->leftOut.contains(target.name)) supply(target, *side);
      }
    }
    wantInstallers(before_, after_.side);
    wantInstallers(after_, before_.side);
    const std::vector<Difference> all = differences();
    if (all.size() > mostObjectsSought) {
      for (const Candidate& candidate : candidates_) wanted_.insert(candidate.target->name);
    } else {
      for (const Difference& difference : all) followUp(difference);
    }
    return std::move(wanted_);
  }

 private:
  /// A target that is the same on both sides, and was rendered on neither.
  struct Candidate {
    const Target* target;
    const Outline* own;
    Outline whole;  ///< With the charts that it installs.

    /// HelmReleases are followed last, so nothing is looked up among their objects.
    const Outline& forLookups() const { return own->hasApplications() ? whole : *own; }
  };

  /// Wants those in the target's cluster that pass the test.
  template <typename Test>
  void want(const Target& near, const Test& test) {
    for (const Candidate& candidate : candidates_) {
      const Target& target = *candidate.target;
      if (mayShareCluster(target, near) && !wanted_.contains(target.name) && test(candidate))
        wanted_.insert(target.name);
    }
  }

  void compareLeftOut() {
    const bool followsFiles = changed_.extent >= ChangedFiles::Extent::targets;
    const auto withCharts = [&](const PartialSide& in, const Outline& own) {
      return followsFiles ? in.charts.withCharts(own) : own;
    };
    for (const auto& [name, outline] : before_.side.leftOut) {
      if (!after_.side.leftOut.contains(name)) wanted_.insert(name);
    }
    for (const auto* targets : {&after_.side.targets, &after_.side.trials}) {
      for (const Target& target : *targets) {
        const auto own = after_.side.leftOut.find(target.name);
        if (own == after_.side.leftOut.end()) continue;
        const auto old = before_.side.leftOut.find(target.name);
        Outline whole = withCharts(after_, own->second);
        if (old == before_.side.leftOut.end() || withCharts(before_, old->second).digest != whole.digest ||
            (followsFiles && mayReadChangedFile(own->second, whole))) {
          wanted_.insert(target.name);
        } else if (!target.isTrial) {
          candidates_.push_back({&target, &own->second, std::move(whole)});
        }
      }
    }
  }

  /// Through the charts that it installs, apart from their own files.
  bool mayReadChangedFile(const Outline& own, const Outline& whole) const {
    if (!whole.installsCharts()) return false;
    const auto listsOne = [&](const Reading* reading) {
      const auto isNamed = [&](const std::string& path) {
        const std::string name(baseNameOf(path));
        const auto mayBeIt = [&](const std::string& listed) { return couldBeEqual(listed, name); };
        return reading->mentions(name) || std::ranges::any_of(reading->files(), mayBeIt);
      };
      return reading->mentions("valuesFile") && std::ranges::any_of(changed_.paths, isNamed);
    };
    const auto leadsOn = [](const Reading* chart) {
      return chart->hasKustomization || chart->hasApplication || chart->hasHelmRelease;
    };
    const bool chartLeadsOn = std::ranges::any_of(std::span(whole.templates).subspan(own.templates.size()), leadsOn);
    // A whole cluster's outline has no ArtifactGenerator, and has the CRDs that mention every kind.
    const bool mayUseArtifact = own.clusterFiles.empty() && whole.mentions("ExternalArtifact");
    return chartLeadsOn || mayUseArtifact || (whole.hasUnseenPart && mayBeOfGitOps(whole)) ||
           std::ranges::any_of(whole.manifests, listsOne);
  }

  /// A chart is judged by itself only if no HelmRelease installs it.
  void wantInstallers(const PartialSide& own, const Side& other) {
    for (const auto& [name, outline] : own.side.leftOut) {
      if (outline.templates.empty() || !other.reached.contains(std::string(own.side.relative(name)))) continue;
      for (const Candidate& candidate : candidates_) {
        if (own.charts.mayInstall(*candidate.own, name)) wanted_.insert(candidate.target->name);
      }
    }
  }

  /// Wants what Flux or Argo CD would look up for a target that was rendered.
  void supply(const Target& target, const Side& side) {
    for (const Object& object : target.objects) {
      if (object.kind == "HelmChart" || object.kind == "ArtifactGenerator") supplyNamed(*object.root, target);
    }
    if (!target.delivery) return;
    const Object& definer = target.delivery->object;
    for (const char* key : {"sourceRef", "chart", "chartRef", "valuesFrom", "postBuild"}) {
      if (const Field part = definer["spec"][key]) supplyNamed(*part.node(), target);
    }
    if (definer.kind == "ApplicationSet" && contains(toJson(*definer.root), "\"clusters\""))
      want(target, [](const Candidate& one) { return one.whole.mentions("argocd.argoproj.io/secret-type"); });
    if (const auto asked = side.apisAskedFor.find(target.name); asked != side.apisAskedFor.end())
      supplyApis(asked->second, target, side);
  }

  void supplyNamed(const Node& node, const Target& target) {
    for (const Node& child : node.children()) supplyNamed(child, target);
    const Field reference = node;
    const std::string kind(reference["kind"].string());
    const std::string name(reference["name"].string());
    if (name.empty() || !(isSource(kind) || kind == "ConfigMap" || kind == "Secret") ||
        !sought_.emplace(target.cluster, kind, name).second)
      return;
    want(target, [&](const Candidate& one) {
      return !isHelmRelease(*one.target) && (kind == "ExternalArtifact" ? one.own->mentions("ArtifactGenerator")
                                                                        : one.forLookups().mayHold(kind, name));
    });
  }

  /// An API counts as served once any earlier target defines or uses it, so one target for each kind is enough.
  void supplyApis(const std::set<std::string>& apiVersions, const Target& target, const Side& side) {
    const auto [entry, isNew] = inUse_.try_emplace({&side, target.cluster});
    auto& inUse = entry->second;
    for (const Target& other : isNew ? std::span(side.targets) : std::span<const Target>()) {
      if (!mayShareCluster(other, target) || !other.delivery || other.delivery->object.kind != "Kustomization")
        continue;
      for (const Object& object : other.objects) inUse.emplace(object.apiVersion, object.kind);
    }
    want(target, [&](const Candidate& one) {
      const Target& other = *one.target;
      // Applications of one parent are followed side by side.
      const bool isBeside = other.delivery && other.delivery->object.source == target.delivery->object.source &&
                            other.delivery->object.kind == target.delivery->object.kind;
      if (isHelmRelease(other) || isBeside) return false;
      bool adds = std::ranges::any_of(apiVersions, [&](const std::string& apiVersion) {
        const std::string group(groupOf(apiVersion));
        const Outline& outline = one.forLookups();
        return outline.mayDefine(group) || (!outline.templates.empty() && outline.mentions(group));
      });
      for (const Reading* reading : one.own->manifests) {
        for (const Reading::Written& object : reading->objects())
          adds =
              (apiVersions.contains(object.apiVersion) && inUse.emplace(object.apiVersion, object.kind).second) || adds;
      }
      return adds;
    });
  }

  std::vector<Difference> differences() const {
    const auto indexOf = [&](const Side& side) {
      std::map<std::string, std::unordered_map<Identity, Difference, Identity::Hash>> index;
      for (const Target& target : side.targets) {
        if (before_.side.leftOut.contains(target.name) != after_.side.leftOut.contains(target.name)) continue;
        auto& objects = index[target.rendered ? target.name : '\n' + std::string(side.relative(target.name))];
        for (const Object& object : target.objects)
          objects.insert_or_assign(Identity::of(object), Difference{&side, &target, &object});
      }
      return index;
    };
    std::array indexes = {indexOf(before_.side), indexOf(after_.side)};
    std::vector<Difference> all;
    for (const std::size_t own : {0U, 1U}) {
      for (const auto& [name, objects] : indexes[own]) {
        const auto& others = indexes[1 - own][name];
        for (const auto& [identity, difference] : objects) {
          const auto other = others.find(identity);
          if (other != others.end() && sameValue(*other->second.object->root, *difference.object->root)) continue;
          all.push_back(difference);
          if (other != others.end()) all.back().other = other->second.object;
        }
      }
    }
    return all;
  }

  void followUp(const Difference& difference) {
    const Object& object = *difference.object;
    const Target& target = *difference.target;
    const std::string kind(object.kind);
    const std::string name(object.name);
    // Another target may have it too: then it is not deleted, or has two owners.
    if (difference.other == nullptr) want(target, [&](const Candidate& one) { return one.whole.mayHold(kind, name); });
    if (difference.other == nullptr && difference.side == &before_.side && object.is("", "Namespace"))
      want(target, [&](const Candidate&) { return !target.cluster.empty(); });

    if (object.isCustomResourceDefinition()) {
      const std::string group(api::GroupKind::definedBy(object).group);
      want(target, [&](const Candidate& one) { return one.whole.hasUnseenPart || one.whole.mentions(group); });
    } else if (api::isConfig(object) || isSource(kind)) {
      // For its values, its variables, its files or Reloader, whose lists may be patterns.
      want(target, [&](const Candidate& one) {
        return (!target.cluster.empty() || !target.rendered) &&
               (one.whole.maySpell(name) || one.whole.mentions(".reloader.stakater.com/reload"));
      });
    }
    const auto needsOf = [](const Object* release) {
      return release != nullptr && (*release)["spec"]["dependsOn"] ? toJson(*(*release)["spec"]["dependsOn"].node())
                                                                   : "";
    };
    if (kind == "HelmRelease" && !needsOf(&object).empty() && needsOf(&object) != needsOf(difference.other)) {
      want(target, [](const Candidate& one) {
        return std::ranges::any_of(one.own->manifests, [](const Reading* file) { return file->mentions("dependsOn"); });
      });
    }
    if (api::findKind(object) == nullptr) wantDefinition(difference);

    std::vector<AdmissionLinks::Test> tests = admission_.judgesOf(object, target);
    if (AdmissionLinks::Test subjects = admission_.subjectsOf(object, target)) tests.push_back(std::move(subjects));
    for (const AdmissionLinks::Test& test : tests)
      want(target, [&](const Candidate& one) { return test(*one.target, one.whole); });
  }

  void wantDefinition(const Difference& difference) {
    const Target& target = *difference.target;
    const auto defines = [&](const Target& holder) {
      return std::ranges::any_of(holder.objects, [&](const Object& object) {
        return object.isCustomResourceDefinition() &&
               api::GroupKind::definedBy(object) == api::GroupKind::of(*difference.object);
      });
    };
    const std::string group(difference.object->group);
    const bool isBare = target.cluster.empty();
    if (!sought_.emplace(isBare ? target.name : target.cluster, group, difference.object->kind).second) return;
    const bool isKnown = std::ranges::any_of(
        after_.side.targets, [&](const Target& other) { return mayShareCluster(other, target) && defines(other); });
    // A chart that has to be fetched may define anything, but only their own charts define Flux's and Argo's kinds.
    const bool isOfGitOps = group.ends_with("fluxcd.io") || group == "argoproj.io";
    want(target, [&](const Candidate& one) {
      return one.whole.mayDefine(group) || (one.whole.hasUnseenPart && !isKnown && !isOfGitOps);
    });
    // Outside a cluster, a CRD holds for the targets of its environment, and shared objects tell those apart.
    if (!isBare || !isKnown) return;
    for (const Object& own : target.objects)
      want(target,
           [&](const Candidate& one) { return one.own->mayHold(std::string(own.kind), std::string(own.name)); });
  }

  const PartialSide& before_;
  const PartialSide& after_;
  const ChangedFiles& changed_;
  AdmissionLinks admission_;
  std::vector<Candidate> candidates_;
  std::set<std::string> wanted_;
  std::set<std::tuple<std::string, std::string, std::string>> sought_;  ///< Where, and what.
  std::map<std::pair<const Side*, std::string>, std::set<std::pair<std::string, std::string>>> inUse_;
};

}  // namespace

std::set<std::string> targetsInReach(const PartialSide& before, const PartialSide& after, const ChangedFiles& changed) {
  return Widening(before, after, changed).run();
}

}  // namespace preroll::targets
