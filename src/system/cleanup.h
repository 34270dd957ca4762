#pragma once

#include <sys/types.h>

#include <functional>
#include <optional>
#include <string>

// What must not outlive the program. From the first use of anything here, an interrupt ends the children and removes
// the folders before it ends the program.
namespace preroll {

/// A private temporary folder, removed with this object.
class TemporaryFolder {
 public:
  TemporaryFolder();
  ~TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;

  const std::string& path() const { return path_; }

 private:
  std::string path_;
};

/// A child that leads a process group, which is killed with this object.
class Child {
 public:
  /// `start` gives the process's id, or throws.
  explicit Child(const std::function<pid_t()>& start);
  ~Child() { finish(); }
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;

  bool hasExited() const;
  /// Kills what is left of the group, and gives the leader's status as waitpid does; nothing if that is lost.
  std::optional<int> finish();

 private:
  pid_t id_ = 0;
};

}  // namespace preroll
