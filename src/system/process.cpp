#include "system/process.h"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdlib>

#include "support/failure.h"
#include "support/format.h"
#include "support/limits.h"
#include "support/text.h"
#include "system/cleanup.h"
#include "system/files.h"
#include "system/paths.h"

namespace preroll {
namespace {

struct Pipe {
  Descriptor readEnd;
  Descriptor writeEnd;
  std::string text;

  Pipe() {
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) throw Failure("cannot make a pipe: " + systemError());
    readEnd.reset(ends[0]);
    writeEnd.reset(ends[1]);
  }

  void readSome() {
    std::array<char, std::size_t{1} << 16> buffer;
    const ssize_t count = read(readEnd.number(), buffer.data(), buffer.size());
    if (count > 0) text.append(buffer.data(), static_cast<std::size_t>(count));
    if (count == 0 || (count < 0 && errno != EINTR)) readEnd.reset();
  }
};

std::vector<std::string> environmentWith(const std::vector<std::string>& changes) {
  std::vector<std::string> variables;
  for (char** variable = environ; *variable != nullptr; ++variable) variables.emplace_back(*variable);
  for (const std::string& change : changes) {
    const std::string start = change.substr(0, change.find('=')) + '=';
    std::erase_if(variables, [&](const std::string& variable) { return variable.starts_with(start); });
    if (change.starts_with(start)) variables.push_back(change);
  }
  return variables;
}

std::vector<char*> pointersTo(std::vector<std::string>& words) {
  std::vector<char*> pointers(words.size() + 1);
  std::ranges::transform(words, pointers.begin(), [](std::string& word) { return word.data(); });
  return pointers;
}

pid_t spawn(const Invocation& command, const Pipe& out, const Pipe& err) {
  std::vector<std::string> words = command.words;
  std::vector<std::string> variables = environmentWith(command.environment);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, out.writeEnd.number(), STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, err.writeEnd.number(), STDERR_FILENO);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, command.input.c_str(), O_RDONLY, 0);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);

  pid_t id = 0;
  const int error = posix_spawnp(&id, words.front().c_str(), &actions, &attributes, pointersTo(words).data(),
                                 pointersTo(variables).data());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (error == ENOENT) throw Failure(words.front() + " is not installed, or not on PATH");
  errno = error;
  if (error != 0) throw Failure(fmt::format("cannot start {}: {}", words.front(), systemError()));
  return id;
}

}  // namespace

bool isInstalled(std::string_view program) {
  const char* path = std::getenv("PATH");
  return std::ranges::any_of(split(path != nullptr ? path : "", ':'), [&](std::string_view folder) {
    return access(joinPath(folder, program).c_str(), X_OK) == 0;
  });
}

Completed runProgram(const Invocation& command) {
  const std::string& program = command.words.front();
  const auto started = std::chrono::steady_clock::now();
  Pipe out;
  Pipe err;
  Child child([&] { return spawn(command, out, err); });
  out.writeEnd.reset();
  err.writeEnd.reset();

  // It ends when the child has exited and nothing is left to read: a grandchild may hold the pipes open for ever.
  for (bool exited = false;; exited = child.hasExited()) {
    std::array<pollfd, 2> pipes{{{out.readEnd.number(), POLLIN, 0}, {err.readEnd.number(), POLLIN, 0}}};
    const int patience = pipes[0].fd < 0 && pipes[1].fd < 0 ? 1 : 50;
    if (poll(pipes.data(), pipes.size(), exited ? 0 : patience) == 0 && exited) break;
    if (pipes[0].revents != 0) out.readSome();
    if (pipes[1].revents != 0) err.readSome();
    if (out.text.size() + err.text.size() > limits::fileBytes) {
      throw Failure(fmt::format("{} wrote more than the limit of {} MiB", program, limits::fileBytes >> 20));
    }
    if (std::chrono::duration_cast<std::chrono::seconds>(std::chrono::steady_clock::now() - started) >=
        command.timeout) {
      throw Failure(fmt::format("{} did not finish within {}s", program, command.timeout.count()));
    }
  }
  const std::optional<int> ended = child.finish();
  if (!ended) throw Failure(fmt::format("cannot tell whether {} succeeded: its exit status is lost", program));
  const int status = *ended;
  if (WIFSIGNALED(status)) throw Failure(fmt::format("{} was killed by signal {}", program, WTERMSIG(status)));
  if (status != 0 && trimmed(err.text).empty()) err.text = fmt::format("exit status {}", WEXITSTATUS(status));
  return {status == 0, std::move(out.text), std::move(err.text)};
}

std::string complaintIn(std::string_view err) {
  const std::vector<std::string_view> lines = split(trimmed(err), '\n');
  for (std::size_t index = 0; index < lines.size(); ++index) {
    for (const std::string_view label : {"Error: ", "error: ", "fatal: "}) {
      if (!lines[index].starts_with(label)) continue;
      std::string complaint(trimmed(lines[index].substr(label.size())));
      // What explains it may follow on indented lines, or in a list.
      for (const std::string_view line : std::span(lines).subspan(index + 1)) {
        if (!complaint.ends_with(':') && !line.starts_with(' ') && !line.starts_with('-')) break;
        complaint.append(" ").append(trimmed(line));
      }
      return complaint;
    }
  }
  return std::string(trimmed(lines.back()));
}

}  // namespace preroll
