#pragma once

#include <algorithm>
#include <optional>
#include <string>

#include "support/failure.h"
#include "system/process.h"
#include "targets/discovery/kustomizations.h"
#include "targets/options.h"
#include "targets/render/origins.h"
#include "targets/tree.h"

namespace preroll::targets {

enum class Renderer { kustomize, helm };

/// Values that are no file of the user's.
struct GivenValues {
  std::string text;
  std::string fileInChart;  ///< Takes the place of `text`.
  bool isOptional = false;  ///< That file may be missing.
};

/// How Flux or Argo CD has a chart rendered, beyond what a TargetSpec says.
struct ChartOrder {
  Checkout checkout;                    ///< Holds the chart.
  std::vector<GivenValues> values;      ///< A later one overrides an earlier.
  std::vector<std::string> setLiteral;  ///< As `--set-literal` takes them.
  std::vector<Origin> origins;          ///< Of all those values. The one that overrides the others comes first.
  Object owner;                         ///< Findings point at it where nothing says more.
  bool isInRepository = false;          ///< The chart's templates are files of the user's.
  bool dropsDefaults = false;           ///< Its values.yaml does not count, unless `values` name it.
  bool skipsSchema = false;
  std::string storage;      ///< The namespace in which Flux keeps Helm's record.
  std::string kubeVersion;  ///< For the templates alone; empty for the cluster's.
  /// APIs that the cluster's other targets show to be served. A change to them alone starts no upgrade.
  std::vector<std::string> apis;
  std::function<Manifest(Manifest)> postRender;
  std::size_t postRenderDigest = 0;
};

/// A target that a program has to render.
struct RenderJob {
  Renderer renderer = Renderer::kustomize;
  TargetSpec spec;
  std::string file;  ///< Its kustomization or Chart.yaml.
  std::optional<std::size_t> declared;
  bool requested = false;             ///< Declared or on the command line, as against come upon in a folder.
  References references;              ///< Of a kustomization.
  std::optional<std::size_t> partOf;  ///< The declared target that it lies in, if it is none itself.
  bool isTrial = false;               ///< A chart with one of its ci/ values.
  bool hasTrials = false;             ///< A chart with its default values, which need not render by themselves.
  const ChartOrder* order = nullptr;  ///< Set for a chart that Flux or Argo CD delivers.
};

/// For a render that would fetch something, where that is not allowed.
inline Unavailable needsNetwork(std::string_view what, const char* help) {
  return {"it needs " + std::string(what) + " from the network", help};
}

/// Throws Failure with the reason why the overlay did not render. Findings in what it gives point at the sources.
Manifest renderKustomization(const RenderJob& job, const Tree& tree, const LoadOptions& options);

/// A Kubernetes version as helm takes it. One without a patch stands for its newest.
inline std::string withPatch(const std::string& version) {
  return version + (std::ranges::count(version, '.') == 1 ? ".99" : "");
}

/// A hash of all that the target's output depends on, so far as it is on this disk. Where it lies does not count.
std::size_t digestOfInputs(const RenderJob& job, const Tree& tree);

/// The program's output. If it fails, throws its complaint, less any part that may quote a Secret. `folder` is where
/// the target's files were given to it: the complaint calls that `shownFolder`. `inputs` are the files and chart
/// folders on disk whose values it may quote.
std::string runRenderer(Invocation command, const LoadOptions& options, const std::string& folder,
                        const std::string& shownFolder, const std::vector<std::string>& inputs = {});

/// A path that no program takes for an option or an address.
inline std::string asOperand(const std::string& path) { return path.starts_with('/') ? path : "./" + path; }

}  // namespace preroll::targets
