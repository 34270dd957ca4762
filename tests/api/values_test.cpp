#include <random>

#include "api/int_or_percent.h"
#include "api/quantity.h"
#include "api/selector.h"
#include "harness/catch.h"
#include "manifest/reader.h"

using namespace preroll;
using api::IntOrPercent;
using api::Quantity;

TEST_CASE("quantities have the spelling that the server stores") {
  const std::pair<const char*, const char*> spellings[] = {
      {"0.1", "100m"},   {"1000m", "1"},        {"1.5Gi", "1536Mi"}, {"1024Ki", "1Mi"}, {"0.5Ki", "512"},
      {"1e3", "1e3"},    {"12e2", "1200"},      {"1000", "1k"},      {"-.5", "-500m"},  {"0Gi", "0"},
      {"1e-20", "1e-9"}, {"1.1Ki", "1126400m"}, {"1E", "1E"},        {"Mi", "0"},       {"99Ei", "9223372036854775807"},
  };
  for (const auto& [written, stored] : spellings) {
    INFO(written);
    CHECK(Quantity::parse(written).value().canonical() == stored);
  }
  for (const char* malformed : {"", "1K", "1gi", "1GB", "1 Gi", "1e", "1e1.5", "--1", "1.2.3", "Ei"}) {
    INFO(malformed);
    CHECK_FALSE(Quantity::parse(malformed));
  }
}

TEST_CASE("a quantity's canonical form has the same value") {
  std::mt19937 random(1);
  const std::array suffixes = {"", "n", "m", "k", "G", "E", "Ki", "Gi", "e4", "e-7"};
  for (int round = 0; round < 2000; ++round) {
    const std::string text =
        std::to_string(random() % 5000) + "." + std::to_string(random() % 1000) + suffixes[random() % suffixes.size()];
    INFO(text);
    const Quantity quantity = Quantity::parse(text).value();
    REQUIRE(Quantity::parse(quantity.canonical()) == quantity);
  }
}

TEST_CASE("quantity arithmetic rounds up and saturates") {
  CHECK(Quantity::parse("1n")->milli() == 1);
  CHECK((*Quantity::parse("1Gi") * 3 - *Quantity::parse("512Mi")).canonical() == "2560Mi");
  const Quantity huge = Quantity::parse("1e2000000000").value();
  CHECK(huge * 2147483647 + huge == huge);
  CHECK(huge.milli() == INT64_MAX);
}

TEST_CASE("percentages are digits and a sign, and resolve without overflow") {
  const Manifest values = parseDocuments("values", R"({a: 25%, b: 3, c: "3", d: 2.5%, e: 2147483647%, f: -1%})");
  const Field map = *values.documents.at(0);
  CHECK(IntOrPercent::of(map["a"])->resolve(10, IntOrPercent::Rounding::up) == 3);
  CHECK(IntOrPercent::of(map["a"])->resolve(10, IntOrPercent::Rounding::down) == 2);
  CHECK(IntOrPercent::of(map["b"])->resolve(10, IntOrPercent::Rounding::up) == 3);
  CHECK(IntOrPercent::of(map["e"])->resolve(2147483647, IntOrPercent::Rounding::down) == 46116860141324206);
  for (const char* key : {"c", "d", "f", "absent"}) CHECK_FALSE(IntOrPercent::of(map[key]));
}

TEST_CASE("selectors follow each operator") {
  const std::pair<const char*, bool> selectors[] = {
      {"{}", true},
      {"null", false},
      {"{matchLabels: {app: web, dropped: null}}", true},
      {"{matchLabels: {app: web, tier: ''}}", false},
      {"{matchExpressions: [{key: app, operator: In, values: [db, web]}]}", true},
      {"{matchExpressions: [{key: app, operator: NotIn, values: [web]}]}", false},
      {"{matchExpressions: [{key: tier, operator: NotIn, values: [web]}]}", true},
      {"{matchExpressions: [{key: tier, operator: Exists}]}", false},
      {"{matchExpressions: [{key: tier, operator: DoesNotExist}]}", true},
      {"{matchExpressions: [{key: app, operator: Equals, values: [web]}]}", false},
  };
  for (const auto& [selector, expected] : selectors) {
    INFO(selector);
    const Manifest pair = parseDocuments("pair", std::string("labels: {app: web}\nselector: ") + selector);
    const Field root = *pair.documents.at(0);
    CHECK(api::selects(root["selector"], root["labels"]) == expected);
  }
}
