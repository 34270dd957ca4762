#include "system/cleanup.h"

#include <semaphore.h>
#include <sys/wait.h>

#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <mutex>
#include <set>
#include <thread>

#include "support/failure.h"
#include "support/format.h"
#include "system/files.h"
#include "system/paths.h"

namespace preroll {
namespace {

// A signal handler may do next to nothing, so it wakes a thread that does the work.
sem_t interrupted;
std::atomic<int> caughtSignal{0};

void onSignal(int signal) {
  caughtSignal = signal;
  sem_post(&interrupted);
}

std::optional<int> killGroup(pid_t leader) {
  kill(-leader, SIGKILL);
  int status = 0;
  while (waitpid(leader, &status, 0) < 0) {
    if (errno != EINTR) return std::nullopt;
  }
  return status;
}

void removeFolder(const std::string& path) {
  // A thread that is still writing there can spoil an attempt.
  for (int attempt = 0; attempt < 5 && exists(path); ++attempt) removePath(path);
}

struct Registry {
  std::mutex mutex;
  std::set<pid_t> children;
  std::set<std::string> folders;

  Registry() {
    // A parent that ignores SIGCHLD passes that on, and the system then throws the children's statuses away.
    std::signal(SIGCHLD, SIG_DFL);
    sem_init(&interrupted, 0, 0);
    std::thread([this] { awaitInterrupt(); }).detach();
    for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGQUIT}) {
      if (std::signal(signal, onSignal) == SIG_IGN) std::signal(signal, SIG_IGN);  // as under nohup
    }
  }

  void awaitInterrupt() {
    while (sem_wait(&interrupted) != 0) continue;
    // Held to the end, so that no other thread starts anything more or reports a killed child.
    const std::scoped_lock lock(mutex);
    for (const pid_t child : children) killGroup(child);
    for (const std::string& folder : folders) removeFolder(folder);
    std::signal(caughtSignal, SIG_DFL);
    std::raise(caughtSignal);
  }
};

Registry& registry() {
  static auto* const instance = new Registry;  // never destroyed: its thread outlives main
  return *instance;
}

}  // namespace

TemporaryFolder::TemporaryFolder() {
  const char* parent = std::getenv("TMPDIR");
  path_ = realPath(parent != nullptr && *parent != '\0' ? parent : "/tmp") + "/preroll-XXXXXX";
  const std::scoped_lock lock(registry().mutex);
  if (mkdtemp(path_.data()) == nullptr) {
    throw Failure(fmt::format("cannot make a temporary folder in {}: {}", parentOf(path_), systemError()));
  }
  registry().folders.insert(path_);
}

TemporaryFolder::~TemporaryFolder() {
  removeFolder(path_);
  const std::scoped_lock lock(registry().mutex);
  registry().folders.erase(path_);
}

Child::Child(const std::function<pid_t()>& start) {
  const std::scoped_lock lock(registry().mutex);
  id_ = start();
  registry().children.insert(id_);
}

bool Child::hasExited() const {
  // It is left unreaped, so that its id cannot pass to a stranger before the group is killed.
  siginfo_t info{};
  return waitid(P_PID, static_cast<id_t>(id_), &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid != 0;
}

std::optional<int> Child::finish() {
  if (id_ == 0) return std::nullopt;
  const std::scoped_lock lock(registry().mutex);
  registry().children.erase(id_);
  const std::optional<int> status = killGroup(id_);
  id_ = 0;
  return status;
}

}  // namespace preroll
