#include "fuzz.h"
#include "report/report.h"
#include "scenario/simulate.h"
#include "support/failure.h"

namespace {

std::string scenarioText;

std::string readScenario(const std::string& path) {
  if (path != "fuzz.yaml") throw preroll::Failure("no such file");
  return scenarioText;
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace preroll;
  scenarioText = fuzz::asText(data, size);
  report::Report result{.command = report::Command::simulate};
  try {
    if (auto plan = scenario::simulate("fuzz.yaml", readScenario, {}, result.diagnostics))
      result.plans.push_back(*plan);
  } catch (const Failure&) {
    return 0;  // A clear refusal is a right answer.
  }
  report::render(result, size % 2 == 0 ? report::Format::text : report::Format::json, {});
  return 0;
}
