#pragma once

#include <set>
#include <span>

#include "targets/load.h"
#include "targets/render/helm/render_chart.h"

namespace preroll::targets {

/// Renders the overlays and charts of one side that are judged by themselves.
class Renders {
 public:
  /// `definitions` are CRDs that the charts may count on.
  Renders(const Tree& tree, const LoadOptions& options, const FindPast& findPast,
          std::vector<const Object*> definitions)
      : tree_(tree),
        options_(options),
        findPast_(findPast),
        definitions_(std::move(definitions)),
        store_(tree, options) {}

  /// Renders them in parallel. Each gives a side with its one target, which says why if it did not render.
  std::vector<Side> run(std::span<const RenderJob* const> jobs);

 private:
  struct Result {
    RenderedChart output;  ///< An overlay has only the manifest.
    std::string failure;
    const char* networkHelp = nullptr;  ///< Set if it failed only for want of the network.
    std::optional<Outline> leftOut;
  };

  Result render(const RenderJob& job, Surroundings& surroundings);
  void add(const RenderJob& job, Result result, Side& side);
  void addRelease(const RenderJob& job, RenderedChart& chart, Target& target, Side& side) const;
  static bool fails(const RenderJob& job, const Result& result);
  void reportUnrendered(const RenderJob& job, const Result& result, Side& side);
  Gap gapFor(const RenderJob& job, const Result& result) const;

  const Tree& tree_;
  const LoadOptions& options_;
  const FindPast& findPast_;
  std::vector<const Object*> definitions_;
  ChartStore store_;
  std::set<std::pair<std::string, std::string>> lacking_;  ///< Targets by path, with what they need from the network.
};

}  // namespace preroll::targets
