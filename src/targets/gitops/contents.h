#pragma once

#include "manifest/edit.h"
#include "targets/gitops/request.h"
#include "targets/render/render.h"
#include "targets/render/source_map.h"
#include "targets/render/staged_overlay.h"

// How Flux and Argo CD alike get at the objects of an overlay or a chart.
namespace preroll::targets::gitops {

/// Whether the user has excluded the path. Then it is neither checked nor planned, whatever names it.
bool isExcluded(const Request& request, const std::string& path, bool isFolder);

/// Throws Failure unless the checkout has that folder, and Excluded if it is excluded.
void requireFolder(const Request& request, const Checkout& checkout, const std::string& folder);

/// A checkout that stands in for a revision which is not here cannot show what a change of revision does.
void noteAssumedRevision(const Checkout& checkout, const Object& object, const Field& revision, Followed& result);

/// Has `change` edit the entry of that name in one of a kustomization's lists, which is added if it is not there.
void editNamed(Draft& kustomization, std::string_view list, std::string_view name,
               const std::function<void(Draft&)>& change);

/// The paths of the components that are to be added to the kustomization of a folder.
std::vector<Node> componentsFor(const Field& holder, const Checkout& checkout, const std::string& folder);

/// kustomize's output.
std::string buildOverlay(const Request& request, StagedOverlay& overlay, const Checkout& checkout,
                         const Patterns& hidden, Followed& result);

/// The output as a manifest whose findings point at the sources.
Manifest manifestOfOverlay(const Request& request, std::string output, const StagedOverlay& overlay,
                           const Checkout& checkout, OverlayOrigins origins);

/// A chart in a repository of charts or a registry.
struct PackagedChart {
  std::string name;
  std::string range;
  std::string repository;
};

/// Puts the chart's place into the job and the order: from --charts, Helm's cache, or the network if that is allowed.
void findPackaged(const Request& request, const PackagedChart& wanted, RenderJob& job, ChartOrder& order);
/// The same for a chart's folder or archive in a checkout.
void findInCheckout(const Checkout& checkout, const std::string& path, RenderJob& job, ChartOrder& order,
                    Followed& result);

/// Adds values that override those so far.
void addValues(std::string text, Origin origin, ChartOrder& order);
void addValuesFile(const Checkout& checkout, const std::string& path, ChartOrder& order, Followed& result);

/// A job for helm with the user's settings, but none of the user's values.
RenderJob chartJobFor(const Request& request, ApplierName applier);

/// Renders the chart and adds its objects. `ns` goes to those that have none.
void renderOrder(const Request& request, RenderJob job, ChartOrder order, std::string_view ns, Followed& result);

}  // namespace preroll::targets::gitops
