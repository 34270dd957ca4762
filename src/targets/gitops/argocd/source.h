#pragma once

#include "targets/gitops/contents.h"

namespace preroll::targets::gitops {

/// One source of an Application.
class ApplicationSource {
 public:
  ApplicationSource(const Request& request, const Field& written, Followed& result);

  /// Adds its objects. Throws as following does.
  void render();

 private:
  void renderChart();
  void addValueFiles(ChartOrder& order);
  void addParameters(RenderJob& job, ChartOrder& order);
  void renderKustomization();
  Node editedKustomization(const Field& written);
  void readDirectory();

  /// Lays the folder's .argocd-source files over the settings.
  void addOverrides();
  /// The checkout and the path of a values file, which may lie in another source.
  std::pair<Checkout, std::string> findFile(const std::string& path);
  /// The text with Argo CD's own `$ARGOCD_APP_NAME` and the like filled in.
  std::string expanded(std::string_view text) const;
  std::string_view destinationNamespace() const { return request_.specOfObject()["destination"]["namespace"].string(); }

  const Request& request_;
  Followed& result_;
  const Field written_;
  Field settings_;  ///< As written, with the overrides.
  std::vector<Origin> overrides_;
  std::optional<Checkout> checkout_;  ///< Nothing for a chart from a repository of charts.
  std::string folder_;
  Arena arena_;
};

/// The repository of a source or of a git generator, at the revision under that key.
Checkout checkoutOfRepository(const Field& holder, std::string_view revisionKey, const Request& request,
                              Followed& result);

}  // namespace preroll::targets::gitops
