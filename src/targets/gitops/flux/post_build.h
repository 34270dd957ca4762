#pragma once

#include "targets/gitops/request.h"

namespace preroll::targets::gitops {

/// A Kustomization's `postBuild`: its variables, and what they do to kustomize's output.
class PostBuild {
 public:
  /// `built` is that output, which may hold the very ConfigMap that the variables come from.
  PostBuild(const Request& request, const Manifest& built);

  /// Where the variables are given their values.
  const std::map<std::string, Input>& places() const { return places_; }

  /// The output with the variables filled in; nothing if Flux leaves it as it is. An object in which Flux would fail
  /// stays as it is, and gets an error.
  std::optional<std::string> apply(Followed& result);

  /// Marks the objects of that text that took a value from a Secret.
  void markSecrets(Manifest& substituted) const;

 private:
  void addSource(const Field& reference);
  void addKey(const Object& config, std::string_view key, std::string value);
  std::optional<std::string> lookUp(std::string_view name, bool hasDefault, const Object& user, Followed& result);
  std::string fill(std::string_view text, const Object& object, Followed& result);

  const Request& request_;
  const Manifest& built_;
  Variables values_;
  std::set<std::string, std::less<>> secret_;
  std::map<std::string, Input> places_;
  UnknownVariables encrypted_;
  std::vector<Input> missingSources_;  ///< While there is one, any variable that is not given may be in it.
  std::set<std::string> unset_;
  bool tookSecret_ = false;
  std::vector<LineRange> secretLines_;
};

}  // namespace preroll::targets::gitops
