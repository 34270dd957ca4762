#include "admission/plugins/limit_range.h"

#include "api/pod.h"
#include "support/format.h"
#include "support/text.h"

namespace preroll::admission {
namespace {

using api::Quantity;

/// A request or a limit, with the place to point at.
struct Amount {
  Field field;
  std::optional<Quantity> value;
  bool isOpen = false;  ///< It waits for a variable.
};

Amount amountAt(const Field& field) { return {field, Quantity::of(field), field && !Quantity::of(field)}; }

/// What a pod comes to, if it or any of its containers names the resource.
Amount podAmount(const Field& spec, std::string_view section, std::string_view resource) {
  Amount total = amountAt(spec["resources"][section][resource]);
  if (total.field) return total;
  total.field = spec["containers"];
  bool isNamed = false;
  const Quantity peak = api::peakAmount(spec, [&](const Field& container) {
    const Amount own = amountAt(container["resources"][section][resource]);
    isNamed = isNamed || own.value;
    total.isOpen = total.isOpen || own.isOpen;
    return own.value.value_or(Quantity());
  });
  if (isNamed) total.value = peak;
  return total;
}

/// Holds amounts against one item of a LimitRange.
class Bounds {
 public:
  Bounds(const Object& range, const Field& item, Answer& answer)
      : range_(range), item_(item), type_(item["type"].string()), answer_(answer) {}

  /// `amountOf` gives the "requests" or the "limits" of a resource.
  template <typename AmountOf>
  void check(const AmountOf& amountOf) {
    for (const std::string_view key : {"min", "max", "maxLimitRequestRatio"}) {
      for (const Field bound : item_[key].members()) {
        const Amount request = amountOf("requests", bound.key());
        const Amount limit = amountOf("limits", bound.key());
        if (!Quantity::of(bound) || request.isOpen || limit.isOpen) continue;
        if (key == "min") checkBound(bound, -1, request, limit);
        if (key == "max")
          type_ == "PersistentVolumeClaim" ? checkBound(bound, 1, request, {}) : checkBound(bound, 1, limit, request);
        if (key == "maxLimitRequestRatio") checkRatio(bound, request, limit);
      }
    }
  }

 private:
  void refuse(const Amount& amount, std::string message) {
    answer_.objections.push_back({RuleId::violatesLimitRange, amount.field, std::move(message),
                                  fmt::format("change the resources, or widen LimitRange {}", quote(range_.name))});
  }

  /// `side` is 1 for a maximum. `needed` must be given, and `other` may be.
  void checkBound(const Field& bound, int side, const Amount& needed, const Amount& other) {
    const Quantity edge = *Quantity::of(bound);
    const std::string rule =
        fmt::format("{} {} usage per {} is {}", side > 0 ? "maximum" : "minimum", bound.key(), type_, edge.canonical());
    const bool needsLimit = side > 0 && type_ != "PersistentVolumeClaim";
    if (!needed.value)
      return refuse(needed, fmt::format("{}, but no {} is specified", rule, needsLimit ? "limit" : "request"));
    for (const Amount* amount : {&needed, &other}) {
      if (!amount->value || *amount->value * side <= edge * side) continue;
      return refuse(*amount,
                    fmt::format("{}, but {} is {}", rule, (amount == &needed) == needsLimit ? "limit" : "request",
                                amount->value->canonical()));
    }
  }

  void checkRatio(const Field& bound, const Amount& request, const Amount& limit) {
    const Quantity most = *Quantity::of(bound);
    const std::string rule =
        fmt::format("{} max limit to request ratio per {} is {}", bound.key(), type_, most.canonical());
    for (const Amount* amount : {&request, &limit}) {
      if (amount->value.value_or(Quantity()) != Quantity()) continue;
      return refuse(*amount, fmt::format("{0}, but no {1} is specified or {1} is 0", rule,
                                         amount == &limit ? "limit" : "request"));
    }
    const double ratio = static_cast<double>(limit.value->milli()) / static_cast<double>(request.value->milli());
    if (ratio * 1000 > static_cast<double>(most.milli()))
      refuse(limit, fmt::format("{}, but provided ratio is {:f}", rule, ratio));
  }

  const Object& range_;
  Field item_;
  std::string_view type_;
  Answer& answer_;
};

/// A default stands in another file, so it must not bring its position along.
void fillFromDefaults(Draft& resources, std::string_view section, const Field& defaults) {
  if (defaults.members().empty()) return;
  resources.edit(section, [&](Draft& amounts) {
    for (const Node& amount : defaults.members()) amounts.fill(amount.key(), amount.text());
  });
}

bool hasDefaults(const Object& range) {
  return std::ranges::any_of(range["spec"]["limits"].items(),
                             [](const Field& item) { return item["default"] || item["defaultRequest"]; });
}

/// Validation comes after the defaults, and finds fault with them as if the user had written them.
void checkDefaultLimits(const Field& spec, Answer& answer) {
  api::forEachContainer(spec, [&](const Field& container) {
    for (const Field request : container["resources"]["requests"].members()) {
      const auto limit = Quantity::of(container["resources"]["limits"][request.key()]);
      const auto asked = Quantity::of(request);
      if (!limit || !asked || *asked <= *limit) continue;
      answer.objections.push_back(
          {RuleId::violatesLimitRange, request,
           fmt::format(
               "the request of {} must be less than or equal to {} limit of {}, which a LimitRange gives by default",
               asked->canonical(), request.key(), limit->canonical()),
           "give the container a limit of its own"});
    }
  });
}

}  // namespace

void fillInResources(std::span<const Object> ranges, Answer& answer, Arena& arena) {
  if (std::ranges::none_of(ranges, hasDefaults)) return;
  const auto fillContainer = [&](Draft& container) {
    container.edit("resources", [&](Draft& resources) {
      for (const Object& range : ranges) {
        for (const Field item : range["spec"]["limits"].items()) {
          if (item["type"].string() != "Container") continue;
          fillFromDefaults(resources, "limits", item["default"]);
          fillFromDefaults(resources, "requests", item["defaultRequest"]);
        }
      }
    });
  };
  Draft pod(*answer.admitted.root, arena);
  pod.edit("spec", [&](Draft& spec) {
    for (const std::string_view list : {"containers", "initContainers"}) spec.editItems(list, fillContainer);
  });
  answer.admitted = withRoot(answer.admitted, pod.finish(), arena);
}

void checkLimitRanges(std::span<const Object> ranges, Answer& answer) {
  if (ranges.empty()) return;
  answer.isJudged = true;
  const Field spec = answer.admitted["spec"];
  const bool isPod = answer.admitted.kind == "Pod";
  const std::size_t known = answer.objections.size();
  checkDefaultLimits(spec, answer);
  for (const Object& range : ranges) {
    for (const Field item : range["spec"]["limits"].items()) {
      Bounds bounds(range, item, answer);
      const auto checkHolder = [&](const Field& holder) {
        bounds.check([&](std::string_view section, std::string_view resource) {
          return amountAt(holder["resources"][section][resource]);
        });
      };
      const std::string_view type = item["type"].string();
      if (isPod && type == "Container") api::forEachContainer(spec, checkHolder);
      if (isPod && type == "Pod")
        bounds.check(
            [&](std::string_view section, std::string_view resource) { return podAmount(spec, section, resource); });
      if (!isPod && type == "PersistentVolumeClaim") checkHolder(spec);
    }
  }
  if (!isPod || std::ranges::count_if(ranges, hasDefaults) < 2) return;
  // The server takes the ranges in no fixed order. A value that the user wrote has a position.
  for (Objection& objection : std::span(answer.objections).subspan(known)) {
    const bool isWritten = objection.field.node() != nullptr && objection.field.node()->isScalar() &&
                           objection.field.node()->position().line != 0;
    if (isWritten && contains(objection.message, " usage per Container ")) continue;
    objection.severity = Severity::warning;
    objection.message += "; this depends on which LimitRange's defaults the server takes";
  }
}

}  // namespace preroll::admission
