#include "validate/server/labels.h"

#include <algorithm>

#include "api/selector.h"
#include "manifest/variables.h"
#include "support/format.h"
#include "support/text.h"

namespace preroll::validate::server {

void checkLabels(Checker& check, const Field& labels) {
  if (!check.withinLimit(labels)) return;
  for (const Field label : labels.members()) {
    if (check.isSent(label) && check.key(label, formats::labelKey)) check.text(label, formats::labelValue);
  }
}

void checkAnnotations(Checker& check, const Field& annotations) {
  std::size_t bytes = 0;
  for (const Field annotation : annotations.members()) {
    if (!check.isSent(annotation)) continue;
    check.key(annotation, formats::annotationKey);
    bytes += annotation.key().size() + annotation.string().size();
  }
  if (bytes > mostAnnotationBytes) {
    check.report(RuleId::outOfRange, annotations, fmt::format("the annotations hold {} bytes", bytes),
                 fmt::format("keep them within {}; a ConfigMap holds more", mostAnnotationBytes));
  }
}

void checkSetOperator(Checker& check, const Field& expression) {
  const Field operation = expression["operator"];
  if (!check.oneOf(operation, {"In", "NotIn", "Exists", "DoesNotExist"}, Presence::required)) return;
  const Field values = expression["values"];
  const bool needsValues = operation.string().ends_with("In");
  if (needsValues == isFilled(values)) return;
  check.report(
      RuleId::invalidSelector, values,
      fmt::format("operator {} {}", operation.string(), needsValues ? "needs values" : "takes no values"),
      needsValues ? "list at least one value, or use Exists or DoesNotExist" : "remove them, or use In or NotIn");
}

void checkSelector(Checker& check, const Field& selector) {
  checkLabels(check, selector["matchLabels"]);
  for (const Field expression : selector["matchExpressions"].items()) {
    check.text(expression["key"], formats::labelKey, Presence::required);
    checkSetOperator(check, expression);
    check.eachText(expression["values"], formats::labelValue);
  }
}

bool hasEntries(const Checker& check, const Field& map) {
  return std::ranges::any_of(map.members(), [&](const Field& entry) { return check.isSent(entry); });
}

void checkLabelsCover(Checker& check, const Field& wanted, const Field& labels) {
  if (check.isSuspectBesidesVariables(wanted) || check.isSuspectBesidesVariables(labels)) return;
  EntryIndex present;
  for (const Node& label : labels.members()) {
    if (check.isSent(label)) present.add({label.key()}, label);
  }
  for (const Field label : wanted.members()) {
    const Node* actual = present.find({label.key()});
    if (!check.isSent(label) || (actual != nullptr && Field(*actual).string() == label.string())) continue;
    const auto couldMatch = [&](const Field& other) {
      return check.isSent(other) && couldBeEqual(other.key(), label.key()) &&
             couldBeEqual(other.string(), label.string());
    };
    if (std::ranges::any_of(labels.members(), couldMatch)) continue;
    const std::string asked = fmt::format("{}: {}", label.key(), quote(label.string()));
    if (actual != nullptr) {
      check.report(RuleId::selectorMismatch, *actual,
                   fmt::format("the template has {}: {}, but the selector asks for {}", label.key(),
                               quote(actual->text()), quote(label.string())),
                   fmt::format("write {} here; a selector is hard to change once it is applied", asked), Aim::value,
                   std::string_view());
    } else {
      check.report(RuleId::selectorMismatch, labels,
                   fmt::format("the selector asks for the label {}, which the template does not have", asked),
                   fmt::format("add {} to the template's labels", asked));
    }
    return;
  }
}

void checkSelectorMatches(Checker& check, const Field& selector, const Field& labels) {
  if (check.isSuspectBesidesVariables(selector)) return;
  checkLabelsCover(check, selector["matchLabels"], labels);
  if (check.isSuspect(selector) || check.isSuspect(labels)) return;
  const api::NullLabels nulls = check.isServerSide() ? api::NullLabels::empty : api::NullLabels::dropped;
  for (const Field expression : selector["matchExpressions"].items()) {
    if (api::satisfies(expression, labels, nulls)) continue;
    check.report(RuleId::selectorMismatch, labels,
                 fmt::format("the template's labels fail the selector's {} test on {}", expression["operator"].string(),
                             quote(expression["key"].string())),
                 "change the template's labels so that every item of matchExpressions holds");
    return;
  }
}

}  // namespace preroll::validate::server
