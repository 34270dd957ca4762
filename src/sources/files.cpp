#include "sources/files.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "sources/input.h"
#include "sources/paths.h"
#include "support/failure.h"
#include "support/format.h"
#include "support/limits.h"

namespace preroll::sources {
namespace {

std::string readAll(int descriptor, std::string_view name) {
  const auto unreadable = [&] { return Failure(fmt::format("cannot read {}: {}", name, systemError())); };
  const auto tooLarge = [&] {
    return Failure(fmt::format("{} is larger than the limit of {} MiB", name, limits::fileBytes >> 20));
  };
  struct stat status{};
  if (descriptor < 0 || fstat(descriptor, &status) != 0) throw unreadable();
  const std::size_t expected = S_ISREG(status.st_mode) ? static_cast<std::size_t>(status.st_size) : 0;
  if (expected > limits::fileBytes) throw tooLarge();

  std::string bytes(expected > 0 ? expected : std::size_t{1} << 16, '\0');
  std::size_t filled = 0;
  while (expected == 0 || filled < expected) {
    if (filled == bytes.size()) bytes.resize(std::min(2 * filled, limits::fileBytes + 1));
    const ssize_t count = read(descriptor, bytes.data() + filled, bytes.size() - filled);
    if (count == 0) break;
    if (count < 0 && errno != EINTR) throw unreadable();
    if (count > 0) filled += static_cast<std::size_t>(count);
    if (filled > limits::fileBytes) throw tooLarge();
  }
  bytes.resize(filled);
  return bytes;
}

}  // namespace

void Descriptor::reset(int number) {
  if (number_ >= 0) close(number_);
  number_ = number;
}

std::string Tree::onDisk(const std::string& path) const {
  if (!isCopy()) return path;
  std::string absolute = absolutePath(path);
  if (!isWithin(absolute, top)) absolute = realPath(absolute);
  return isWithin(absolute, top) ? joinPath(copy, pathBelow(absolute, top)) : absolute;
}

std::string Tree::textOf(const std::string& path) const {
  const std::string file = onDisk(path);
  try {
    return isRegularFile(file) ? readFile(file) : "";
  } catch (const Failure&) {
    return "";
  }
}

std::string systemError() { return std::generic_category().message(errno); }

std::string readFile(const std::string& path) {
  if (path == "-") return readAll(STDIN_FILENO, "standard input");
  const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  return readAll(file.number(), path);
}

void writeFile(const std::string& path, std::string_view text) {
  const Descriptor file(open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600));
  if (write(file.number(), text.data(), text.size()) != static_cast<ssize_t>(text.size())) {
    throw Failure(fmt::format("cannot write {}: {}", path, systemError()));
  }
}

}  // namespace preroll::sources
