#include "system/archive.h"

#include "support/failure.h"
#include "support/format.h"
#include "system/files.h"
#include "system/paths.h"
#include "system/process.h"

namespace preroll {
namespace {

Completed runTar(const std::string& archive, std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), {"tar", "--extract", "--gzip", "--file=-"});
  return runProgram({.words = std::move(arguments), .environment = {"TAR_OPTIONS"}, .input = archive});
}

void removeSpecialFiles(const std::string& folder) {
  for (const FolderEntry& entry : listFolder(folder, "a folder of an archive")) {
    const std::string path = joinPath(folder, entry.name);
    if (entry.type == FolderEntry::Type::folder) {
      removeSpecialFiles(path);
    } else if (entry.type != FolderEntry::Type::file) {
      removePath(path);
    }
  }
}

}  // namespace

void unpackArchive(const std::string& archive, const std::string& folder) {
  makeFolder(folder);
  // The first pass writes nothing to disk, and meets the limit on a program's output.
  for (const std::string& destination : {std::string("--to-stdout"), "--directory=" + folder}) {
    const Completed result = runTar(archive, {destination, "--no-same-owner"});
    if (!result.succeeded)
      throw Failure(fmt::format("cannot unpack {}: {}", baseNameOf(archive), complaintIn(result.err)));
  }
  removeSpecialFiles(folder);
}

std::string textInArchive(const std::string& archive) { return runTar(archive, {"--to-stdout"}).out; }

std::string textInArchive(const std::string& archive, const std::string& name) {
  return runTar(archive, {"--to-stdout", "--wildcards", "--no-wildcards-match-slash", "*/" + name}).out;
}

}  // namespace preroll
