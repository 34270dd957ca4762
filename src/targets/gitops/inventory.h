#pragma once

#include <map>
#include <set>
#include <string>
#include <tuple>
#include <vector>

#include "manifest/object.h"

namespace preroll::targets::gitops {

/// The objects of one cluster that Flux and Argo CD look up: sources, ConfigMaps and Secrets.
class Inventory {
 public:
  /// What this one lacks is looked for in `fallback`, which must outlive it.
  void fallBackOn(const Inventory& fallback) { fallback_ = &fallback; }

  /// It takes the place of an earlier object of its name.
  void add(const Object& object);

  /// Null if there is none. An ExternalArtifact gives the ArtifactGenerator that makes it.
  const Object* find(std::string_view kind, std::string_view ns, std::string_view name) const;
  /// Whether it is there, or some object is known to make a Secret of that name.
  bool knowsOf(std::string_view kind, std::string_view ns, std::string_view name) const;

  /// The Secrets by which Argo CD knows its clusters.
  std::vector<Object> clusterSecrets() const;
  /// As `group/version` and `group/version/Kind`: what the CRDs define, and what the custom resources need.
  std::vector<std::string> apis() const { return {apis_.begin(), apis_.end()}; }

 private:
  using Key = std::tuple<std::string_view, std::string_view, std::string_view>;

  std::map<Key, Object> objects_;
  std::set<Key> promised_;
  std::set<std::string> apis_;
  const Inventory* fallback_ = nullptr;
};

}  // namespace preroll::targets::gitops
