#include "config/configuration.h"

#include "fuzz.h"
#include "support/failure.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  try {
    preroll::config::parseConfiguration(".preroll.yaml", preroll::fuzz::asText(data, size));
  } catch (const preroll::Failure&) {
    return 0;  // A clear refusal is a right answer.
  }
  return 0;
}
