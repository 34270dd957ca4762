#pragma once

#include <string>

// Gzipped tar archives, through the tar program.
namespace preroll {

/// Unpacks into a folder, which it makes, and leaves out links and other special files. Throws Failure for an archive
/// that is broken, or larger unpacked than the limit of a file.
void unpackArchive(const std::string& archive, const std::string& folder);

/// The text of the file of that name in the archive's top folder; empty if there is none.
std::string textInArchive(const std::string& archive, const std::string& name);

/// The text of all its files, one after another.
std::string textInArchive(const std::string& archive);

}  // namespace preroll
