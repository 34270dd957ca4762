#pragma once

#include <algorithm>
#include <optional>
#include <string>

#include "support/failure.h"
#include "system/process.h"
#include "targets/discovery/kustomizations.h"
#include "targets/options.h"
#include "targets/tree.h"

namespace preroll::targets {

enum class Renderer { kustomize, helm };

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
};

/// Rendering would fetch something, and that is not allowed.
class NeedsNetwork : public Failure {
 public:
  NeedsNetwork(const std::string& what, const char* remedy)
      : Failure("it needs " + what + " from the network"), help(remedy) {}

  const char* help;
};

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
