#pragma once

#include <cstdlib>
#include <filesystem>
#include <vector>

#include "cli/command_line.h"
#include "config/configuration.h"
#include "engine/engine.h"
#include "support/failure.h"
#include "system/cleanup.h"
#include "system/files.h"

// For the fuzzers that run a whole command on files.
namespace preroll::fuzz {

/// A folder in which commands run. They find no programs there but stand-ins, so no input can make one reach the
/// network.
class Workspace {
 public:
  Workspace() { setenv("PATH", folder_.path().c_str(), 1); }

  void write(const std::string& name, std::string_view text) const {
    const std::filesystem::path path = std::filesystem::path(folder_.path()) / name;
    makeFolder(path.parent_path());
    writeFile(path, text);
  }

  /// A stand-in that prints that text, which must have no apostrophe.
  void program(const std::string& name, const std::string& output) const {
    write(name, "#!/bin/sh\nprintf %s '" + output + "'\n");
    std::filesystem::permissions(folder_.path() + '/' + name, std::filesystem::perms::owner_all);
  }

  void run(std::vector<const char*> words, report::Format format) const {
    const std::filesystem::path fuzzersFolder = std::filesystem::current_path();
    std::filesystem::current_path(folder_.path());
    try {
      const cli::CommandLine line = cli::parseCommandLine(static_cast<int>(words.size()), words.data());
      render(engine::run(config::settingsFor(line.command, line.arguments, line.flags)), format, {});
    } catch (const Failure&) {  // NOLINT(bugprone-empty-catch): a clear refusal is a right answer.
    }
    std::filesystem::current_path(fuzzersFolder);
  }

 private:
  TemporaryFolder folder_;
};

}  // namespace preroll::fuzz
