#include "system/paths.h"

#include <filesystem>

#include "support/text.h"

namespace preroll {

namespace fs = std::filesystem;

std::string normalPath(std::string_view path) {
  // Most are normal already, and a large repository has this asked a million times.
  if (!path.empty() && !path.starts_with("./") && !path.ends_with('/') && !contains(path, "/.") &&
      !contains(path, "//"))
    return std::string(path);
  std::string normal = fs::path(path).lexically_normal().string();
  if (normal.size() > 1 && normal.back() == '/') normal.pop_back();
  return normal.empty() ? "." : normal;
}

std::string joinPath(std::string_view folder, std::string_view path) {
  return normalPath(path.starts_with('/') || folder.empty() || folder == "."
                        ? std::string(path)
                        : std::string(folder).append("/").append(path));
}

std::string_view parentOf(std::string_view path) {
  const std::size_t slash = path.rfind('/');
  if (slash == std::string_view::npos) return ".";
  return path.substr(0, slash == 0 ? 1 : slash);
}

std::string_view baseNameOf(std::string_view path) { return path.substr(path.rfind('/') + 1); }

bool isWithin(std::string_view path, std::string_view folder) {
  if (folder == ".") return !path.starts_with('/') && path != ".." && !path.starts_with("../");
  if (folder == "/") return path.starts_with('/');
  return path.starts_with(folder) && (path.size() == folder.size() || path[folder.size()] == '/');
}

std::string_view pathBelow(std::string_view path, std::string_view folder) {
  if (path == folder) return ".";
  if (folder == ".") return path;
  return path.substr(folder == "/" ? 1 : folder.size() + 1);
}

std::string relativePath(std::string_view path, std::string_view from) {
  return normalPath(fs::path(absolutePath(path)).lexically_proximate(absolutePath(from)).string());
}

std::string absolutePath(std::string_view path) {
  static const std::string workingFolder = fs::current_path().string();
  return joinPath(workingFolder, path);
}

std::string realPath(const std::string& path) {
  std::error_code error;
  const fs::path real = fs::weakly_canonical(fs::absolute(path), error);
  return error ? absolutePath(path) : normalPath(real.string());
}

bool exists(const std::string& path) {
  std::error_code error;
  return fs::exists(path, error);
}

bool isFolder(const std::string& path) {
  std::error_code error;
  return fs::is_directory(path, error);
}

bool isRegularFile(const std::string& path) {
  std::error_code error;
  return fs::is_regular_file(path, error);
}

}  // namespace preroll
