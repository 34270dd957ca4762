// Whatever the simple parser takes, it must read exactly as libyaml does.

#include <cstdio>
#include <cstdlib>

#include "fuzz.h"
#include "harness/two_parsers.h"
#include "manifest/reader/encoding.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace preroll;
  const std::string text = decodeText(fuzz::asText(data, size)).utf8 + '\n';
  // Without a spare byte after the text, a read past its end shows.
  const std::vector<char> exact(text.begin(), text.end());
  const auto readings = testing::readWithBothParsers({exact.data(), exact.size()});
  if (!readings || readings->simple == readings->libyaml) return 0;
  std::fputs(fmt::format("simple:\n{}\nlibyaml:\n{}\n", readings->simple, readings->libyaml).c_str(), stderr);
  std::abort();
}
