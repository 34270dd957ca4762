#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "manifest/target.h"
#include "targets/gitops/inventory.h"
#include "targets/load.h"
#include "targets/render/helm/chart_store.h"
#include "targets/side.h"

// An object of Flux or Argo CD that names further sources is a definer: it defines a target. Following it gives that
// target's objects, among which there may be more definers.
namespace preroll::targets::gitops {

enum class Definer { kustomization, helmRelease, resourceSet, application, applicationSet };

/// Nothing for any other object, and for one that was read from a cluster.
std::optional<Definer> definerOf(const Object& object);

/// What the targets under one root share: a Flux cluster folder, or an app of apps.
struct Root {
  std::string name;
  std::string cluster;
  Checkout here;  ///< The repository that it lies in.
  Inventory inventory;
  const Inventory* everywhere = nullptr;  ///< Of all plain files, whatever applies them.
  /// Namespace and name of the sources that stand for this repository, whatever their URL.
  std::set<std::pair<std::string_view, std::string_view>> bootstrapSources;
};

/// The chart stores of one side, one for each tree that charts come from. Safe to share between threads.
class ChartStores {
 public:
  explicit ChartStores(const LoadOptions& options) : options_(options) {}

  ChartStore& of(const Tree& tree);

 private:
  const LoadOptions& options_;
  std::mutex mutex_;
  std::map<std::string, std::pair<Tree, std::optional<ChartStore>>> stores_;
};

/// Variables whose values only the cluster knows, each with what it comes from.
using UnknownVariables = std::map<std::string, std::vector<Input>, std::less<>>;

/// The overlay that following has started from, as it renders by itself.
struct StartingOverlay {
  std::string folder;  ///< Absolute. Empty if the start is no overlay.
  std::span<const Object> objects;
};

/// One definer to follow, with all that this may read.
struct Request {
  Object object;
  std::string name;  ///< Of its target.
  const Root& root;
  const TargetSpec& spec;   ///< What the user has set for the root.
  ApplierChoice appliedBy;  ///< Who applies `object` itself.
  const LoadOptions& options;
  ChartStores& stores;
  const UnknownVariables& inherited;
  const Target* former;           ///< Its target on the old side; may be null.
  const BuiltChart* formerChart;  ///< The chart of that; may be null.
  const FindPast& findChart;      ///< For an old side that is a cluster.
  const StartingOverlay& start;

  Field specOfObject() const { return object["spec"]; }
  std::string_view ns() const { return object.effectiveNamespace(); }
};

/// What following a definer gives. It is filled in step by step, so it holds what was learnt before a failure.
struct Followed {
  Target target;
  Delivery delivery;
  std::vector<Manifest> manifests;
  Diagnostics diagnostics;
  std::vector<Input> inputs;  ///< Of the part that is being followed, in case it cannot be.
  std::optional<BuiltChart> chart;
  UnknownVariables unknownVariables;
  std::vector<std::string> secrets;  ///< Values that were taken from Secrets.
  bool usesSecret = false;           ///< Any of its objects may hold one.
  std::optional<Outline> leftOut;    ///< Of the parts that a Selection did not want.
  std::set<std::string> apisAskedFor;

  // Absolute paths in this repository.
  std::vector<std::string> read;
  std::vector<std::string> readElsewhen;  ///< At another revision.
  std::vector<std::string> mayRead;       ///< Folders that a part which was not followed may apply.

  /// Adds the objects and the findings.
  void take(Manifest manifest);
  void noteRead(const Checkout& checkout, const std::string& path);
  /// With the charts that it takes from other folders. Throws Failure if one lies outside the checkout.
  void noteChart(const Checkout& checkout, const std::string& folder);
  void addInput(std::string label, const Object& object, const Field& field);
  /// Each file at or below the path, which also counts as read.
  void addFilesAsInputs(const Checkout& checkout, const std::string& path);
  // These two take the inputs so far.
  void addUnknown(Unknown::Reach reach, std::string key, const Unavailable& why);
  void leaveOut(const Outline& part);
};

/// Thrown for a source that the user has excluded.
struct Excluded : std::exception {};

// Each of these throws Unavailable where the target cannot be followed, and Failure where it does not render.
void followKustomization(const Request& request, Followed& result);
void followHelmRelease(const Request& request, Followed& result);
void followApplication(const Request& request, Followed& result);
void followApplicationSet(const Request& request, Followed& result);

/// The cluster that a definer's target goes to; empty for the one that the definer is in.
std::string destinationOf(const Object& definer);

/// The paths in repositories that a definer names, as written.
std::vector<std::string_view> pathsNamedBy(const Object& definer);

/// Throws Unavailable if the text still holds a variable.
std::string_view known(const Field& field, std::string_view fallback = {});

}  // namespace preroll::targets::gitops
