#pragma once

#include <string>
#include <string_view>

// Paths as text: only the functions from relativePath on ask the file system.
namespace preroll {

/// Without `./`, `a/..` and a final slash. The working folder is ".".
std::string normalPath(std::string_view path);

/// The normal form of `path` seen from `folder`.
std::string joinPath(std::string_view folder, std::string_view path);

std::string_view parentOf(std::string_view path);
std::string_view baseNameOf(std::string_view path);

/// Whether `path` is `folder` or below it. Both are normal, and both relative or both absolute.
bool isWithin(std::string_view path, std::string_view folder);

/// What follows `folder` in a path within it; "." for the folder itself.
std::string_view pathBelow(std::string_view path, std::string_view folder);

/// In a set or a map of normal paths, the innermost one that `path` is within; otherwise its end.
template <typename Paths>
auto findAtOrAbove(Paths& paths, std::string_view path) {
  for (;; path = parentOf(path)) {
    const auto found = paths.find(path);
    if (found != paths.end() || path == "." || path == "/" || baseNameOf(path) == "..") return found;
  }
}

/// The way from a folder to a path.
std::string relativePath(std::string_view path, std::string_view from = ".");

std::string absolutePath(std::string_view path);

/// Absolute, with the links in its existing part resolved.
std::string realPath(const std::string& path);

bool exists(const std::string& path);
bool isFolder(const std::string& path);
bool isRegularFile(const std::string& path);

}  // namespace preroll
