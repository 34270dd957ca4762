#include "manifest/arena.h"

#include <string>
#include <vector>

#include "harness/catch.h"
#include "support/parallel.h"

namespace preroll {

TEST_CASE("an arena keeps its text when other arenas, and the thread that made it, are gone") {
  constexpr std::size_t count = 400;
  // From nothing to more than the largest usual block, and mostly more than was expected.
  const auto textOf = [](std::size_t index) {
    return std::string(index == 200 ? std::size_t{9} << 20 : index * 101, static_cast<char>('a' + index % 26));
  };
  std::vector<Arena> arenas(count);
  std::vector<std::string_view> copies(count);
  parallelFor(count, [&](std::size_t index) {
    arenas[index] = Arena(index * 7);
    copies[index] = arenas[index].copy(textOf(index));
  });

  for (std::size_t index = 1; index < count; index += 2) arenas[index] = Arena();
  for (std::size_t index = 0; index < count; index += 2) {
    CAPTURE(index);
    CHECK((copies[index] == textOf(index)));
  }
}

}  // namespace preroll
