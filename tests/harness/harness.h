#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "support/text.h"

namespace preroll::testing {

/// The absolute path of a file in the repository.
std::string projectPath(std::string_view relative);

/// The absolute path of the built program.
std::string binaryPath();

std::string readText(const std::string& path);

/// The absolute paths of a folder's entries, in order of name.
std::vector<std::string> entriesOf(const std::string& folder);

using preroll::contains;

/// A temporary folder, removed with this object.
class Scratch {
 public:
  Scratch();
  ~Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;

  const std::string& path() const { return path_; }
  /// Writes a file, with the folders above it, and gives its absolute path.
  std::string write(std::string_view relative, std::string_view content) const;

 private:
  std::string path_;
};

struct Outcome {
  int status = 0;  ///< 128 plus the signal, if one ended the command.
  std::string out;
  std::string err;
};

/// Runs a bash script in `folder`, with the built `preroll` first on PATH and `input` on standard input.
Outcome runShell(const std::string& script, const std::string& folder, std::string_view input = {});

/// Runs the built program in `folder`.
Outcome runPreroll(const std::vector<std::string>& args, const std::string& folder, std::string_view input = {});

}  // namespace preroll::testing
