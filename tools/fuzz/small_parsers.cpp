// Quantities, cron schedules, time zones, durations, percentages and label selectors.

#include <cstdlib>

#include "api/int_or_percent.h"
#include "api/quantity.h"
#include "api/selector.h"
#include "fuzz.h"
#include "manifest/reader.h"
#include "plan/planner.h"
#include "validate/server/cron.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace preroll;
  const std::string text = fuzz::asText(data, size);
  if (const auto quantity = api::Quantity::parse(text)) {
    if (!api::Quantity::parse(quantity->canonical())) std::abort();
    (*quantity * quantity->milli() + quantity->roundedUpToMilli()).canonical();
  }
  validate::findScheduleFault(text);
  if (text.starts_with("Europe/")) validate::findTimeZoneFault(text);  // It compares with every zone, which is slow.
  plan::parseDuration(text);
  plan::parseBudget(text);
  if (const auto budget = api::IntOrPercent::of(Node::scalar(Type::string, text))) {
    budget->resolve(2147483647, api::IntOrPercent::Rounding::up);
  }
  const Manifest selectorAndLabels = parseDocuments("fuzz.yaml", text);
  for (const Node* root : selectorAndLabels.documents) api::selects(*root, Field(*root)["labels"]);
  return 0;
}
