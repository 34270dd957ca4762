#pragma once

#include <algorithm>
#include <string_view>

#include "api/quantity.h"
#include "manifest/object.h"

// What Kubernetes makes of a pod's containers.
namespace preroll::api {

/// The pod template of an object that makes pods, or the Pod itself; otherwise null.
const Node* podTemplateOf(const Object& object);

/// Calls `visit` with each container, and then each init container.
template <typename Visit>
void forEachContainer(const Field& podSpec, const Visit& visit) {
  for (const Field container : podSpec["containers"].items()) visit(container);
  for (const Field container : podSpec["initContainers"].items()) visit(container);
}

/// Whether an init container keeps running beside the others.
inline bool isSidecar(const Field& container) { return container["restartPolicy"].string() == "Always"; }

/// A port that a running pod takes on its node.
struct HostPort {
  Field number;
  std::string_view protocol;
  std::string_view address;  ///< Empty for all of the node's.
};

template <typename Visit>
void forEachHostPort(const Field& podSpec, const Visit& visit) {
  const auto visitPorts = [&](const Field& container) {
    for (const Field port : container["ports"].items()) {
      const Field number = port[podSpec["hostNetwork"].isTrue() ? "containerPort" : "hostPort"];
      const std::string_view address = port["hostIP"].string();
      if (number.integer(0) > 0)
        visit(HostPort{number, port["protocol"].string("TCP"), address == "0.0.0.0" ? "" : address});
    }
  };
  for (const Field container : podSpec["containers"].items()) visitPorts(container);
  for (const Field container : podSpec["initContainers"].items()) {
    if (isSidecar(container)) visitPorts(container);
  }
}

/// The key of an affinity's terms that must be met.
inline constexpr std::string_view requiredTerms = "requiredDuringSchedulingIgnoredDuringExecution";

/// The label by which a workload of that kind tells the pods of its revisions apart.
inline std::string_view revisionLabelOf(std::string_view kind) {
  return kind == "Deployment" ? "pod-template-hash" : "controller-revision-hash";
}

/// Whether a Pod has ended, or has been deleted and only has to terminate.
bool isOver(const Object& pod);

/// The most that the containers need at one time: init containers run one by one, beside the sidecars before them.
template <typename AmountOf>
Quantity peakAmount(const Field& podSpec, const AmountOf& amountOf) {
  Quantity running;
  Quantity peak;
  for (const Field container : podSpec["initContainers"].items()) {
    const Quantity during = running + amountOf(container);
    peak = std::max(peak, during);
    if (isSidecar(container)) running = during;
  }
  for (const Field container : podSpec["containers"].items()) running = running + amountOf(container);
  return std::max(peak, running);
}

/// What the scheduler sets aside for one pod, in thousandths.
std::int64_t milliRequestOf(const Field& podSpec, std::string_view resource);
/// The sum of its limits, by the same rule.
std::int64_t milliLimitOf(const Field& podSpec, std::string_view resource);

/// The parts of `host:5000/team/web:1.4@sha256:…`.
struct Image {
  std::string_view named;     ///< All before the digest.
  std::string_view baseName;  ///< `web`
  std::string_view tag;       ///< With its colon; empty if there is none.
  bool hasDigest;

  explicit Image(std::string_view text) : named(text.substr(0, text.find('@'))), hasDigest(named.size() < text.size()) {
    const std::string_view last = named.substr(named.rfind('/') + 1);
    baseName = last.substr(0, last.find(':'));
    tag = last.substr(baseName.size());
  }

  /// Whether it asks for `latest`, in so many words or by naming no version.
  bool isLatest() const { return tag.ends_with(":latest") || (tag.empty() && !hasDigest); }
};

}  // namespace preroll::api
