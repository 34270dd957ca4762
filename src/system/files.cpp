#include "system/files.h"

#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <filesystem>
#include <memory>
#include <system_error>

#include "support/failure.h"
#include "support/format.h"
#include "support/limits.h"
#include "system/paths.h"

namespace preroll {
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

FolderEntry::Type typeOf(const dirent& entry, DIR* folder) {
  unsigned type = entry.d_type;
  // Some file systems do not tell the type with the name.
  if (struct stat status{}; type == DT_UNKNOWN && fstatat(dirfd(folder), static_cast<const char*>(entry.d_name),
                                                          &status, AT_SYMLINK_NOFOLLOW) == 0) {
    type = IFTODT(status.st_mode);
  }
  if (type == DT_REG) return FolderEntry::Type::file;
  if (type == DT_DIR) return FolderEntry::Type::folder;
  return type == DT_LNK ? FolderEntry::Type::link : FolderEntry::Type::other;
}

}  // namespace

void Descriptor::reset(int number) {
  if (number_ >= 0) close(number_);
  number_ = number;
}

std::string systemError() { return std::generic_category().message(errno); }

std::string readFile(const std::string& path) {
  if (path == "-") return readAll(STDIN_FILENO, "standard input");
  const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  return readAll(file.number(), path);
}

std::string textIfReadable(const std::string& path) {
  try {
    return isRegularFile(path) ? readFile(path) : "";
  } catch (const Failure&) {
    return "";
  }
}

void makeFolder(const std::string& path) {
  std::error_code error;
  std::filesystem::create_directories(path, error);
  if (error) throw Failure(fmt::format("cannot make {}: {}", path, error.message()));
}

void copyPath(const std::string& from, const std::string& to) {
  makeFolder(std::string(parentOf(to)));
  std::error_code error;
  std::filesystem::copy(from, to, std::filesystem::copy_options::recursive, error);
  if (error) throw Failure(fmt::format("cannot copy {}: {}", baseNameOf(from), error.message()));
}

void makeLink(const std::string& path, const std::string& target) {
  removePath(path);
  if (symlink(target.c_str(), path.c_str()) != 0)
    throw Failure(fmt::format("cannot write {}: {}", path, systemError()));
}

std::string linkTarget(const std::string& path) {
  std::error_code noLink;
  return std::filesystem::read_symlink(path, noLink).string();
}

void removePath(const std::string& path) {
  std::error_code ignored;
  std::filesystem::remove_all(path, ignored);
}

std::vector<FolderEntry> listFolder(const std::string& path, const std::string& shownAs) {
  const auto release = [](DIR* opened) { closedir(opened); };
  const std::unique_ptr<DIR, decltype(release)> stream(opendir(path.c_str()), release);
  if (!stream) throw Failure(fmt::format("cannot read {}: {}", shownAs, systemError()));
  std::vector<FolderEntry> entries;
  while (const dirent* entry = readdir(stream.get())) {
    const std::string_view name = static_cast<const char*>(entry->d_name);
    if (name != "." && name != ".." && name != ".git")
      entries.push_back({std::string(name), typeOf(*entry, stream.get())});
  }
  std::ranges::sort(entries, {}, &FolderEntry::name);
  return entries;
}

void writeFile(const std::string& path, std::string_view text) {
  const Descriptor file(open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600));
  if (write(file.number(), text.data(), text.size()) != static_cast<ssize_t>(text.size())) {
    throw Failure(fmt::format("cannot write {}: {}", path, systemError()));
  }
}

}  // namespace preroll
