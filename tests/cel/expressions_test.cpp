#include <random>

#include "cel/program.h"
#include "cel/values/tree.h"
#include "harness/catch.h"
#include "harness/harness.h"
#include "manifest/reader.h"
#include "support/format.h"

namespace preroll::cel {
namespace {

/// The word of testdata/cel for an expression on Kubernetes 1.34, or "unknown". `self` is YAML.
std::string answerTo(const std::string& expression, const std::string& self = "0") {
  const Program program(expression);
  constexpr std::array<std::string_view, 2> variables = {"self", "user"};
  if (program.faultAmong(variables, 33)) return "refused";
  const Manifest tree = parseDocuments("self", "#\n" + self);
  Evaluation evaluation;
  const std::array<Binding, 2> bindings = {
      {{"self", valueOf(*tree.documents.at(0), nullptr, evaluation)}, {"user", Value::unknown("the user")}}};
  const Value value = program.run(bindings, evaluation);
  return value.isFault() ? std::string(typeName(value.kind())) : value.isTrue() ? "true" : "false";
}

std::string repeated(std::string_view text, std::size_t times) {
  std::string all;
  while (times-- > 0) all += text;
  return all;
}

}  // namespace

TEST_CASE("each expression in testdata/cel has the answer that a real server gave") {
  std::size_t count = 0;
  for (const std::string& path : testing::entriesOf(testing::projectPath("testdata/cel"))) {
    const std::string table = testing::readText(path);
    for (const std::string_view line : split(trimmed(table), '\n')) {
      INFO(line);
      CHECK(answerTo(std::string(line.substr(8))) == trimmed(line.substr(0, 8)));
      ++count;
    }
  }
  CHECK(count > 250);
}

TEST_CASE("the lists library of 1.34 runs where an expression has it") {
  const std::string expression =
      GENERATE("[3, 1, 2].sort() == [1, 2, 3]", "['bb', 'a'].sortBy(x, size(x)) == ['a', 'bb']",
               "[1, 2, 1].distinct() == [1, 2] && [1, 2].reverse() == [2, 1]",
               "[[1], [2]].flatten() == lists.range(4).slice(1, 3)");
  const Program program(expression);
  Evaluation evaluation;
  CHECK(program.faultAmong({}, 33));
  CHECK(!program.faultAmong({}, 34));
  CHECK(program.run({}, evaluation).isTrue());
}

TEST_CASE("what depends on an unknown is unknown, and nothing else is") {
  const std::string self = "{open: '${NAME}', list: [a, '${NAME}'], known: a}";
  const auto [expression, answer] =
      GENERATE(table<std::string, std::string>({{"user.name == 'a'", "unknown"},
                                                {"user == 1 || true", "true"},
                                                {"user == 1 && false", "false"},
                                                {"user == 1 || 1 / 0 == 1", "unknown"},
                                                {"1 / 0 == 1 && user == 1", "unknown"},
                                                {"user ? true : true", "unknown"},
                                                {"has(self.open) && size(self.list) == 2", "true"},
                                                {"self.open.startsWith('a')", "unknown"},
                                                {"self.?open.orValue('a') == 'a'", "unknown"},
                                                {"'a' in self.list", "true"},
                                                {"'b' in self.list", "unknown"},
                                                {"self.list.all(x, x == 'b')", "false"},
                                                {"self.list.exists_one(x, x == 'a')", "unknown"},
                                                {"self.list.join() == 'aa'", "unknown"},
                                                {"self.list == ['b', 'b']", "false"},
                                                {"timestamp(0).getHours('Asia/Tokyo') == 9", "unknown"}}));
  INFO(expression);
  CHECK(answerTo(expression, self) == answer);
}

TEST_CASE("a fault and an error both have a place") {
  const Program broken("true &&\n  (1 = 2)");
  REQUIRE(broken.syntaxFault());
  CHECK(broken.placeOf(broken.syntaxFault()->offset) == "line 2, column 6");
  const Program failing("'größe' == {'a': 1}.b");
  Evaluation evaluation;
  CHECK(failing.describe(failing.run({}, evaluation)) == "no such key: b, at column 21");
}

TEST_CASE("an expression past a limit is refused or left unknown") {
  CHECK(answerTo(repeated("(", 200) + "true" + repeated(")", 200)) == "true");
  CHECK(answerTo(repeated("(", 40'000) + "true" + repeated(")", 40'000)) == "refused");
  CHECK(answerTo("1" + repeated(" + 1", 10'000) + " > 0") == "refused");
  CHECK(answerTo("false" + repeated(" || false", 10'000)) == "false");
  CHECK(answerTo("false" + repeated(" || false", 12'000)) == "refused");
  const std::string hundred = "[0" + repeated(", 0", 99) + "]";
  CHECK(answerTo("self.all(a, self.all(b, a == b))", hundred) == "true");
  CHECK(answerTo("self.all(a, self.all(b, self.all(c, self.all(d, true))))", hundred) == "unknown");
  CHECK(answerTo("['ab']" + repeated(".map(x, x + x)", 60) + ".size() == 1") == "unknown");
}

TEST_CASE("integer arithmetic is exact, or an error where it does not fit") {
  std::mt19937_64 random(1);
  for (int round = 0; round < 500; ++round) {
    const auto draw = [&] { return static_cast<std::int64_t>(random()) >> (random() % 64); };
    const __int128 a = draw();
    const __int128 b = draw();
    for (const auto& [symbol, exact] : {std::pair('+', a + b), {'-', a - b}, {'*', a * b}}) {
      const auto narrow = static_cast<std::int64_t>(exact);
      CHECK(answerTo(fmt::format("{} {} ({}) == {}", a, symbol, b, narrow)) == (narrow == exact ? "true" : "error"));
    }
  }
}

}  // namespace preroll::cel
