#pragma once

#include <stdexcept>

namespace preroll {

/// preroll cannot do the job: a bad flag, an unreadable path, a program that failed. The message goes to standard
/// error, and the exit status is 2. A fault in a manifest is a Diagnostic instead.
class Failure : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace preroll
