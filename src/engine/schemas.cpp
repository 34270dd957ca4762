#include "engine/schemas.h"

#include "support/failure.h"
#include "support/format.h"
#include "system/files.h"
#include "targets/discovery/walk.h"

namespace preroll::engine {

Schemas::Schemas(const config::Settings& settings, const std::vector<TargetChange>& changes) {
  for (const TargetChange& change : changes) {
    for (const Object& object : change.after.objects) all_.addDefinition(object);
  }
  for (const std::string& path : settings.schemas) {
    const std::vector<std::string> files = targets::listDataFiles(path);
    if (files.empty()) throw Failure(fmt::format("--schema {}: no YAML or JSON file is there", path));
    for (const std::string& file : files) all_.addFile(file, readFile);
  }
}

}  // namespace preroll::engine
