#include <array>
#include <random>

#include "harness/catch.h"
#include "harness/two_parsers.h"

using namespace preroll::testing;

namespace {

constexpr auto simpleTexts = std::to_array<std::string_view>({
    "# only a comment\n\n",
    "a: 1\nb:\n  c: yes   # why\n  d:\n\n  e: two words\nf: -1.5\n",
    "  a:\n  - x\n  -\n  - - y\n    - z\n  -   k: v\n      l:\n        - m\n  b:\n    next line\n",
    "url: http://a/b#c\ntime: 12:30\nv6: a::b\nflag: --x=[1]\n",
    "\"a b\": 'it''s'\n'c': \"\\\"q\\\" \\\\ \\n\\t\"\nd: ''\ne: \"\t #\"\n",
    "a: [1, \"b\", {c: d, e: [f],}, []]\ng: {\n  h: i, # why\n\n  \"j\": k l\n}\n",
    "a: |\n  one\n\n    two # kept\n   \n\n # comment\nb: |- # why\n   x\nc:\n- >\n  p\n  q\n\n  r\n   s\n  t\n- >-\n  "
    "u\n",
    "a: 1\r\nb: |\r\n  x\r\n\r\n  y\r\nc:\r\n- [d,\r\n  e]\r\n",
    "é: [ü, \"😀\", x] # ñ\nz: |\n  ß\ttab\n",
    "a: 1\na: 2\n010: x\n<<: {b: 3}\n",
});

}  // namespace

TEST_CASE("the simple parser takes ordinary YAML, and reads it as libyaml does") {
  for (const std::string_view text : simpleTexts) {
    INFO(text);
    const auto readings = readWithBothParsers(text);
    REQUIRE(readings);
    CHECK(readings->simple == readings->libyaml);
  }
}

TEST_CASE("the simple parser leaves the rest to libyaml") {
  for (const char* text : {"a: &x 1\n", "a: !!str 1\n", "a: b\n  c\n", "a: \"b\n  c\"\n", "a: b: c\n", "a:\n\tb: c\n",
                           "a: |+\n  b\n", "a: [b\n", "a: 1\n...\n", "a: \"\\x41\"\n", "a: b\rc: d\n", "a: b\u2028\n",
                           "? a\n", "- a\n", "a: .inf\n", "~: a\n"}) {
    INFO(text);
    CHECK_FALSE(readWithBothParsers(text));
  }
}

TEST_CASE("after random edits, the simple parser still agrees with libyaml or gives way") {
  constexpr auto pieces =
      std::to_array<std::string_view>({" ", "  ", "\n", "\r\n", "\t", ":",  ": ", "-", "- ", "#", " #", ",",
                                       "[", "]",  "{",  "}",    "'",  "\"", "\\", "|", ">",  "?", "x",  "..."});
  std::mt19937 random(1);
  int taken = 0;
  for (int round = 0; round < 20'000; ++round) {
    std::string text(simpleTexts[random() % simpleTexts.size()]);
    for (auto edits = 1 + random() % 3; edits > 0; --edits) {
      const std::size_t at = random() % text.size();
      if (static_cast<unsigned char>(text[at]) >= 0x80) continue;
      const std::size_t removed = random() % 2;
      text.replace(at, removed, random() % 4 == 0 ? "" : pieces[random() % pieces.size()]);
    }
    const auto readings = readWithBothParsers(text += '\n');
    if (!readings) continue;
    ++taken;
    INFO(text);
    REQUIRE(readings->simple == readings->libyaml);
  }
  CHECK(taken > 4000);
}
