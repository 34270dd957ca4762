#include "fuzz.h"
#include "plan/planner.h"
#include "report/report.h"
#include "support/failure.h"

namespace {

std::string scenario;

std::string readScenario(const std::string& path) {
  if (path != "fuzz.yaml") throw preroll::Failure("no such file");
  return scenario;
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace preroll;
  scenario = fuzz::asText(data, size);
  report::Report result{.command = report::Command::simulate};
  try {
    if (auto plan = plan::simulate("fuzz.yaml", readScenario, {}, result.diagnostics)) result.plans.push_back(*plan);
  } catch (const Failure&) {
    return 0;  // A clear refusal is a right answer.
  }
  report::render(result, size % 2 == 0 ? report::Format::text : report::Format::json, {});
  return 0;
}
