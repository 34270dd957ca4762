#include <algorithm>
#include <atomic>
#include <stdexcept>

#include "harness/catch.h"
#include "support/base64.h"
#include "support/parallel.h"
#include "support/text.h"

using namespace preroll;

TEST_CASE("closest finds slips and nothing far-fetched") {
  const std::string_view names[] = {"image", "imagePullPolicy", "name", "ports"};
  CHECK(closest("imgae", names) == "image");
  CHECK(closest("ImagePullpolicy", names) == "imagePullPolicy");
  CHECK(closest("port", names) == "ports");
  CHECK_FALSE(closest("volumes", names));
  const std::string_view rivals[] = {"containerPorts", "containersPort", "containerPort", "CONTAINERPORT"};
  CHECK(closest("contaienrPort", rivals) == "containerPort");

  const std::string huge(1'000'000, 'a');
  const std::string_view hugeNames[] = {huge};
  CHECK(closest("b" + huge + "c", hugeNames).has_value());
  CHECK_FALSE(closest("bb" + huge.substr(2) + "cc", hugeNames).has_value());
}

TEST_CASE("quote keeps a value on one line and cuts it between characters") {
  CHECK(quote("a\n\"b\"") == R"("a\n\"b\"")");
  CHECK(quote(std::string(79, 'x') + "é") == '"' + std::string(79, 'x') + "…\"");
}

TEST_CASE("base64 needs its padding") {
  CHECK(decodeBase64("aGVs\nbG8=") == "hello");
  CHECK(decodeBase64("YQ==") == "a");
  for (const char* bad : {"aGVsbG8", "a===", "YQ==YQ==", "a b="}) CHECK_FALSE(decodeBase64(bad));
}

TEST_CASE("parallelFor visits each index once, also when nested") {
  setJobs(4);
  std::vector<std::atomic<int>> visits(1000);
  parallelFor(
      10, [&](std::size_t outer) { parallelFor(100, [&](std::size_t inner) { ++visits[outer * 100 + inner]; }, 7); });
  CHECK(std::count(visits.begin(), visits.end(), 1) == 1000);
}

TEST_CASE("parallelFor rethrows the failure of the lowest index") {
  setJobs(4);
  std::string thrown;
  try {
    parallelFor(1000, [](std::size_t index) {
      if (index >= 300) throw std::runtime_error(std::to_string(index));
    });
  } catch (const std::runtime_error& error) {
    thrown = error.what();
  }
  CHECK(thrown == "300");
}
