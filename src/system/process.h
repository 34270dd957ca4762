#pragma once

#include <chrono>
#include <string>
#include <string_view>
#include <vector>

namespace preroll {

struct Invocation {
  std::vector<std::string> words;        ///< The program, looked up on PATH, and its arguments. No shell reads them.
  std::vector<std::string> environment;  ///< "NAME=value" sets a variable, and "NAME" unsets it.
  std::string input = "/dev/null";       ///< The file on its standard input.
  std::chrono::seconds timeout{120};
};

struct Completed {
  bool succeeded = false;
  std::string out;
  std::string err;  ///< Never empty after a failure.
};

bool isInstalled(std::string_view program);

/// Throws Failure if the program is missing, is killed, or passes the limit of time or output. Nothing that it
/// started outlives the call.
Completed runProgram(const Invocation& command);

/// The line of a program's standard error that says what went wrong.
std::string complaintIn(std::string_view err);

}  // namespace preroll
