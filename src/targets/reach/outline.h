#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "manifest/variables.h"

namespace re2 {
class RE2;
}

namespace preroll::targets {

/// The text of a file, or of all of a chart, with what can be read off it. Safe to share between threads.
class Reading {
 public:
  /// `repositories` finds the URLs of those that are on this disk.
  Reading(std::string text, const re2::RE2& repositories);

  /// An object as it is written, or as a generator of kustomize names it.
  struct Written {
    std::string apiVersion;
    std::string kind;
    std::string name;
    bool hasPath = false;  ///< In its spec.
  };

  const std::size_t digest;
  const bool hasKustomization;
  const bool hasApplication;  ///< Or an ApplicationSet.
  const bool hasHelmRelease;
  const bool namesRepository;

  bool mentions(const std::string& word) const;
  /// The same, but not as the start of a longer name.
  bool mentionsName(const std::string& name) const;
  const std::vector<Written>& objects() const;
  /// The values of keys such as `name`, `releaseName` and `fullnameOverride`.
  const std::set<std::string>& names() const;
  /// The text that a template puts before the rest of such a value.
  const std::set<std::string>& prefixes() const;
  /// The last part of each `chart` and `url`.
  const std::set<std::string>& charts() const;
  /// The last part of each path to a YAML file.
  const std::set<std::string>& files() const;
  /// The values of `path`.
  const std::set<std::string>& paths() const;
  /// The values that follow `KEY:` or `KEY=`, without quotes. An empty one stands for any that is not spelt out there.
  const std::set<std::string>& valuesOf(const std::string& key) const;

 private:
  std::string text_;
  mutable std::mutex mutex_;
  mutable std::map<std::string, bool> mentions_;
  mutable std::optional<std::vector<Written>> objects_;
  mutable std::optional<std::set<std::string>> names_;
  mutable std::optional<std::set<std::string>> prefixes_;
  mutable std::optional<std::set<std::string>> charts_;
  mutable std::optional<std::set<std::string>> files_;
  mutable std::optional<std::set<std::string>> paths_;
  mutable std::map<std::string, std::set<std::string>> values_;
};

/// What can be told of a target without rendering it. Each answer errs towards yes.
struct Outline {
  std::size_t digest = 0;                 ///< Of all that it would be rendered from.
  std::vector<const Reading*> manifests;  ///< For kustomize.
  std::vector<const Reading*> templates;  ///< For helm.
  std::vector<const Reading*> settings;   ///< Values.
  const Reading* definer = nullptr;       ///< The object that defines the target, if one does.
  Variables variables;
  bool hasUnseenPart = false;          ///< It has a base or a chart that would be fetched.
  std::set<std::string> clusterFiles;  ///< Only in the outline of a whole cluster: the absolute path of each manifest.

  void add(const Outline& other);
  void addToDigest(std::size_t part) { digest = digest * 31 + part; }

  /// Whether it may lead to targets that its text does not tell.
  bool mayLeadOn() const;
  /// Whether it has HelmReleases or Applications. Unless it may lead on, those reach only the charts that it names.
  bool installsCharts() const { return mayHoldKind("HelmRelease") || hasApplications(); }
  bool hasApplications() const;
  bool mentions(const std::string& word) const;
  /// Whether any of its objects may have that name, or refer to it.
  bool maySpell(const std::string& name) const;
  bool mayHold(const std::string& kind, const std::string& name) const;
  bool mayHoldKind(const std::string& kind) const;
  bool mayDefine(const std::string& group) const;
};

}  // namespace preroll::targets
