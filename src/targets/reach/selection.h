#pragma once

#include <exception>
#include <map>
#include <memory>
#include <mutex>
#include <set>
#include <span>
#include <string>

#include "targets/reach/outline.h"

namespace preroll::targets {

/// Thrown in the place of a render that is not wanted.
struct LeftOut : std::exception {
  explicit LeftOut(Outline known) : outline(std::move(known)) {}

  Outline outline;
};

/// The targets that are rendered when only what a change brings is asked for. It is the same for both sides.
class Selection {
 public:
  /// `urls` are those of the repositories on this disk, as normalUrl gives them. Nothing if any other may be fetched.
  explicit Selection(const std::optional<std::vector<std::string>>& urls);

  /// Kept once for equal texts, for as long as this object lasts. Safe to call from several threads.
  const Reading* read(std::string_view text);

  /// Throws LeftOut unless that target is to be rendered. Safe to call from several threads.
  void require(const std::string& target, Outline outline) const;

  /// Whether that target is to be rendered whatever it holds. `files` are some that it reads.
  bool insistsOn(const std::string& target, std::span<const std::string> files) const;

  std::set<std::string> changedFiles;  ///< Absolute. To render their readers at once spares a round.
  bool leavesOutClusters = true;
  std::set<std::string> wanted;  ///< By name.
  bool wantsParents = false;     ///< Also each target that may lead on to others.

 private:
  std::shared_ptr<const re2::RE2> repositories_;
  std::mutex mutex_;
  std::map<std::size_t, Reading> readings_;
};

}  // namespace preroll::targets
