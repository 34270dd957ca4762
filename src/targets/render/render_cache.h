#pragma once

#include <exception>
#include <functional>
#include <map>
#include <mutex>
#include <string>

#include "manifest/reader.h"

namespace preroll::targets {

/// What the renderers have printed in this run, so that equal inputs are rendered once: for several clusters, or for
/// both sides. Safe to share between threads.
class RenderCache {
 public:
  /// What `render` gave or threw for the first caller with these inputs, which must be all that it depends on.
  /// A complaint names files, so it serves only callers from the same `place`.
  std::string outputOf(std::string_view inputs, const std::function<std::string()>& render,
                       std::string_view place = {});

  /// The same as parseManifest, for kustomize's output. Equal texts are parsed once, and share all but the root of each
  /// object, so the result must not outlive this.
  Manifest manifestOf(std::string name, std::string output);

 private:
  struct Entry {
    std::mutex mutex;
    bool isDone = false;
    std::string output;
    std::exception_ptr failure;
    std::string place;
  };

  std::mutex mutex_;
  std::map<std::pair<std::size_t, std::size_t>, Entry> entries_;  ///< By the size and the digest of the inputs.
  std::map<std::pair<std::size_t, std::size_t>, Manifest> parsed_;
};

}  // namespace preroll::targets
