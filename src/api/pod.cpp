#include "api/pod.h"

namespace preroll::api {

namespace {

/// `section` is "requests" or "limits". A container takes a missing request from its limit.
std::int64_t milliAmountOf(const Field& podSpec, std::string_view section, std::string_view resource) {
  const auto of = [&](const Field& container) {
    const Field written = container["resources"][section][resource];
    return Quantity::of(written ? written : container["resources"]["limits"][resource]).value_or(Quantity());
  };
  const Quantity whole = Quantity::of(podSpec["resources"][section][resource]).value_or(peakAmount(podSpec, of));
  if (section == "limits" && whole == Quantity()) return 0;  // No limit stays none, whatever the overhead.
  return std::max<std::int64_t>(0, (whole + Quantity::of(podSpec["overhead"][resource]).value_or(Quantity())).milli());
}

}  // namespace

const Node* podTemplateOf(const Object& object) {
  if (object.is("", "Pod")) return object.root;
  if (object.group.empty() && object.kind != "ReplicationController") return nullptr;
  const Field spec = object.is("batch", "CronJob") ? object["spec"]["jobTemplate"]["spec"] : object["spec"];
  const Field podTemplate = spec["template"];
  return podTemplate["spec"]["containers"].items().empty() ? nullptr : podTemplate.node();
}

bool isOver(const Object& pod) {
  const std::string_view phase = pod["status"]["phase"].string();
  return pod["metadata"]["deletionTimestamp"] || phase == "Failed" || phase == "Succeeded";
}

std::int64_t milliRequestOf(const Field& podSpec, std::string_view resource) {
  return milliAmountOf(podSpec, "requests", resource);
}

std::int64_t milliLimitOf(const Field& podSpec, std::string_view resource) {
  return milliAmountOf(podSpec, "limits", resource);
}

}  // namespace preroll::api
