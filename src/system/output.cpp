#include "system/output.h"

#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <filesystem>
#include <system_error>

#include "support/failure.h"

namespace preroll {
namespace {

namespace fs = std::filesystem;

/// Holds back signals, so that none ends the program while a temporary file exists.
class SignalsHeld {
 public:
  SignalsHeld() {
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before_);
  }
  ~SignalsHeld() { pthread_sigmask(SIG_SETMASK, &before_, nullptr); }
  SignalsHeld(const SignalsHeld&) = delete;
  SignalsHeld& operator=(const SignalsHeld&) = delete;

 private:
  sigset_t before_{};
};

bool writeAll(std::FILE* file, std::string_view text) {
  return std::fwrite(text.data(), 1, text.size(), file) == text.size() && std::fflush(file) == 0;
}

bool writeTo(const std::string& path, const char* mode, std::string_view text) {
  std::FILE* file = std::fopen(path.c_str(), mode);
  if (file == nullptr) return false;
  const bool written = writeAll(file, text);
  return std::fclose(file) == 0 && written;
}

Failure cannotWrite(const std::string& what, int error) {
  return Failure("cannot write " + what + ": " + std::generic_category().message(error));
}

}  // namespace

void writeStandardOutput(std::string_view text) {
  if (!writeAll(stdout, text)) throw cannotWrite("to standard output", errno);
}

void writeReportFile(const std::string& path, std::string_view text) {
  std::error_code absent;
  // A stream may lead to a log file, which must be neither replaced nor written from its start.
  for (const auto& [name, stream] : {std::pair("/dev/stdout", stdout), std::pair("/dev/stderr", stderr)}) {
    if (!fs::equivalent(path, name, absent)) continue;
    if (!writeAll(stream, text)) throw cannotWrite(path, errno);
    return;
  }
  if (const fs::file_status status = fs::status(path, absent);
      path.starts_with("/dev/fd/") || (fs::exists(status) && !fs::is_regular_file(status))) {
    if (!writeTo(path, "a", text)) throw cannotWrite(path, errno);
    return;
  }
  const std::string destination = fs::weakly_canonical(path);
  const std::string temporary = destination + '.' + std::to_string(getpid()) + ".tmp";
  const SignalsHeld held;
  if (writeTo(temporary, "wx", text) && std::rename(temporary.c_str(), destination.c_str()) == 0) return;
  const int error = errno;
  fs::remove(temporary, absent);
  throw cannotWrite(path, error);
}

}  // namespace preroll
