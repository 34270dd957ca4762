#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace preroll {

/// An open file descriptor, closed with this object.
class Descriptor {
 public:
  explicit Descriptor(int number = -1) : number_(number) {}
  ~Descriptor() { reset(); }
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;

  int number() const { return number_; }
  void reset(int number = -1);

 private:
  int number_;
};

/// What the last system call's errno means.
std::string systemError();

// These throw Failure where they cannot do the job.

/// A file's bytes, or standard input's for "-". Refuses one past the size limit.
std::string readFile(const std::string& path);

void writeFile(const std::string& path, std::string_view text);

/// With the folders above it.
void makeFolder(const std::string& path);

/// Copies a file, or a folder with all that is in it, and makes the folders above `to`.
void copyPath(const std::string& from, const std::string& to);

/// Puts a link at `path`, in place of what is there.
void makeLink(const std::string& path, const std::string& target);

struct FolderEntry {
  enum class Type { file, folder, link, other };

  std::string name;
  Type type;
};

/// In order of name, without `.git`. `shownAs` is what an error calls the folder.
std::vector<FolderEntry> listFolder(const std::string& path, const std::string& shownAs);

// These never fail.

/// The text of a regular file; empty if there is none or it cannot be read. For files that only add detail.
std::string textIfReadable(const std::string& path);

/// What a link says; empty if the path is no link.
std::string linkTarget(const std::string& path);

/// Removes a file, a link, or a folder with all that is in it.
void removePath(const std::string& path);

}  // namespace preroll
