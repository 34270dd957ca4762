// Runs every shell session in testdata/cli and in the docs. PREROLL_UPDATE=1 rewrites their outputs.

#include <cstdlib>
#include <fstream>

#include "harness/catch.h"
#include "harness/harness.h"
#include "support/text.h"

using namespace preroll;
using namespace preroll::testing;

namespace {

/// Plays the `$ command` lines, and gives the session as it should read.
std::string replay(std::string_view session, const std::string& folder) {
  std::string result;
  for (const std::string_view line : split(session, '\n')) {
    if (!line.starts_with("$ ")) continue;
    const Outcome outcome = runShell(std::string(line.substr(2)), folder);
    result.append(line).append("\n").append(outcome.out).append(outcome.err);
    if (!result.ends_with('\n')) result += '\n';
    if (outcome.status != 0) result += "[exit " + std::to_string(outcome.status) + "]\n";
  }
  return result;
}

std::string replayConsoleBlocks(std::string_view page) {
  constexpr std::string_view opening = "```console\n";
  std::string result;
  for (std::size_t start = page.find(opening); start != std::string_view::npos; start = page.find(opening)) {
    start += opening.size();
    const std::size_t end = page.find("\n```\n", start - 1) + 1;
    REQUIRE(end > 0);
    result.append(page.substr(0, start)).append(replay(page.substr(start, end - start), projectPath(".")));
    page.remove_prefix(end);
  }
  return result.append(page);
}

void checkUpToDate(const std::string& path, const std::string& actual) {
  if (std::getenv("PREROLL_UPDATE") != nullptr) std::ofstream(path, std::ios::binary) << actual;
  const Outcome difference = runShell("diff -u '" + path + "' -", projectPath("."), actual);
  INFO(difference.out);
  CHECK(difference.status == 0);
}

}  // namespace

TEST_CASE("recorded sessions") {
  for (const std::string& folder : entriesOf(projectPath("testdata/cli"))) {
    const std::string session = folder + "/session.txt";
    checkUpToDate(session, replay(readText(session), folder));
  }
}

TEST_CASE("sessions in the docs") {
  std::vector<std::string> pages = entriesOf(projectPath("docs"));
  pages.push_back(projectPath("README.md"));
  for (const std::string& page : pages) {
    if (page.ends_with(".md")) checkUpToDate(page, replayConsoleBlocks(readText(page)));
  }
}

TEST_CASE("the rule reference") {
  checkUpToDate(projectPath("docs/rules.md"), runPreroll({"explain", "--reference"}, projectPath(".")).out);
}
