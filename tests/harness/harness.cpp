#include "harness/harness.h"

#include <sys/wait.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <stdexcept>

namespace preroll::testing {
namespace {

namespace fs = std::filesystem;

std::string shellWord(std::string_view text) {
  std::string word = "'";
  for (const char c : text) word += c == '\'' ? std::string("'\\''") : std::string(1, c);
  return word + "'";
}

}  // namespace

std::string projectPath(std::string_view relative) { return fs::path(PREROLL_ROOT) / relative; }

std::string binaryPath() { return PREROLL_BINARY; }

std::string readText(const std::string& path) {
  const std::ifstream file(path, std::ios::binary);
  if (!file) throw std::runtime_error("cannot read " + path);
  std::ostringstream text;
  text << file.rdbuf();
  return text.str();
}

std::vector<std::string> entriesOf(const std::string& folder) {
  std::vector<std::string> entries;
  for (const auto& entry : fs::directory_iterator(folder)) entries.push_back(entry.path());
  std::sort(entries.begin(), entries.end());
  return entries;
}

Scratch::Scratch() : path_(fs::temp_directory_path() / "preroll-test-XXXXXX") {
  if (mkdtemp(path_.data()) == nullptr) throw std::runtime_error("cannot make " + path_);
}

Scratch::~Scratch() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

std::string Scratch::write(std::string_view relative, std::string_view content) const {
  const fs::path file = fs::path(path_) / relative;
  fs::create_directories(file.parent_path());
  std::ofstream(file, std::ios::binary) << content;
  return file;
}

Outcome runShell(const std::string& script, const std::string& folder, std::string_view input) {
  const Scratch streams;
  const std::string out = streams.path() + "/out";
  const std::string err = streams.path() + "/err";
  // An empty kubeconfig keeps every test away from the developer's clusters.
  const std::string command =
      "cd " + shellWord(folder) + " && KUBECONFIG=" + shellWord(streams.write("kubeconfig", "")) +
      " PATH=" + shellWord(fs::path(binaryPath()).parent_path().string()) + ":\"$PATH\" bash -c " + shellWord(script) +
      " <" + shellWord(streams.write("in", input)) + " >" + shellWord(out) + " 2>" + shellWord(err);
  const int status = std::system(command.c_str());
  return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), readText(out), readText(err)};
}

Outcome runPreroll(const std::vector<std::string>& args, const std::string& folder, std::string_view input) {
  std::string script = "exec preroll";
  for (const std::string& arg : args) script += ' ' + shellWord(arg);
  return runShell(script, folder, input);
}

}  // namespace preroll::testing
