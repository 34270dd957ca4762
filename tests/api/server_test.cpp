#include "api/server.h"

#include "harness/catch.h"
#include "support/failure.h"

namespace preroll::api {

TEST_CASE("gates follow the version, down to the patch") {
  const auto isOn = [](std::string_view version, std::string_view gate) {
    return Server{Version::parse(version)}.gate(gate);
  };
  CHECK(!isOn("1.34", "MaxUnavailableStatefulSet"));
  CHECK(isOn("v1.35.3", "MaxUnavailableStatefulSet"));
  CHECK(!isOn("1.35", "MaxUnavailableStatefulSet"));
  CHECK(!isOn("1.29", "ServiceTrafficDistribution"));
  CHECK(isOn("1.36", "ServiceTrafficDistribution"));
  for (const char* text : {"1.28", "1.37", "2.34", "1", "1.34.", "1.+34"})
    CHECK_THROWS_AS(Version::parse(text), Failure);
}

}  // namespace preroll::api
