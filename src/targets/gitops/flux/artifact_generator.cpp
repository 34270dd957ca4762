// An ArtifactGenerator copies files of other sources into new artifacts, as `cp` would.

#include <algorithm>

#include "support/text.h"
#include "targets/gitops/flux/sources.h"

namespace preroll::targets::gitops {
namespace {

using Originals = std::map<std::string, std::string, std::less<>>;

/// "@alias/path" as its two parts.
std::pair<std::string_view, std::string> splitAtAlias(std::string_view reference) {
  const std::size_t slash = std::min(reference.find('/'), reference.size());
  return {reference.substr(0, slash), std::string(reference.substr(std::min(slash + 1, reference.size())))};
}

/// Where a file of the source goes in the artifact.
std::string placeOfCopy(const std::string& file, const std::string& from, const std::string& to, bool isOneFile) {
  if (isOneFile) return to.empty() || to.ends_with('/') ? joinPath(to, baseNameOf(file)) : normalPath(to);
  if (from.ends_with("/**")) return joinPath(to, pathBelow(file, Glob(from, Glob::Star::withinName).folder()));
  return joinPath(to, Glob::hasWildcard(from) ? std::string_view(file) : pathBelow(file, parentOf(normalPath(from))));
}

void copyIntoArtifact(const Field& operation, const Artifact& source, const Checkout& artifact, Originals& originals) {
  const Checkout& checkout = source.checkout;
  const std::string from = splitAtAlias(operation["from"].string()).second;
  const std::string to = splitAtAlias(operation["to"].string()).second;
  std::vector<std::string> files;
  if (Glob::hasWildcard(from)) {
    files = checkout.filesLike(Glob(from, Glob::Star::withinName));
  } else {
    for (const std::string& file : checkout.filesIn(checkout.resolve(checkout.top, from)))
      files.push_back(checkout.below(file));
  }
  if (files.empty()) throw Failure("its ArtifactGenerator finds no file for " + quote(operation["from"].string()));

  std::vector<Glob> excluded;
  for (const Node& glob : operation["exclude"].items()) excluded.emplace_back(glob.text(), Glob::Star::withinName);
  for (const std::string& file : files) {
    const std::string original = checkout.resolve(checkout.top, file);
    const std::string place = placeOfCopy(file, from, to, file == normalPath(from));
    const auto excludes = [&](const Glob& glob) {
      return glob.matches(file) || glob.matches(std::string(baseNameOf(file))) ||
             glob.matches(std::string(pathBelow(place, normalPath(to))));
    };
    if (source.hidden.hides(absolutePath(original)) || std::ranges::any_of(excluded, excludes)) continue;
    const std::string copy = artifact.resolve(artifact.top, place);
    if (operation["strategy"].string("Overwrite") != "Overwrite")
      throw Unavailable("its ArtifactGenerator merges or unpacks files, which preroll does not do",
                        "plan its folders by themselves");
    makeFolder(std::string(parentOf(copy)));
    writeFile(copy, checkout.tree.textOf(original));
    originals[copy] = checkout.tree.shown(original);
  }
}

}  // namespace

Checkout generatedArtifact(const Object& generator, std::string_view name, const Request& request, Followed& result) {
  const auto named = [](const Field& list, std::string_view key, std::string_view value) {
    const auto found = std::ranges::find(list.items(), value, [&](const Field& item) { return item[key].string(); });
    return found != list.items().end() ? Field(*found) : Field();
  };
  const Field wanted = named(generator["spec"]["artifacts"], "name", name);
  result.addInput("artifact", generator, wanted);

  Checkout artifact{.top = realPath(request.options.repositories->newFolder())};
  const auto originals = std::make_shared<Originals>();
  for (const Field operation : wanted["copy"].items()) {
    const auto [alias, from] = splitAtAlias(operation["from"].string());
    const Field reference = named(generator["spec"]["sources"], "alias", alias.substr(alias.empty() ? 0 : 1));
    if (!isAmong(reference["kind"].string(), {"GitRepository", "OCIRepository", "Bucket"}))
      throw Unavailable("its ArtifactGenerator copies from a source that is made in the cluster",
                        "plan its folders by themselves");
    const std::string folder = Glob(from, Glob::Star::withinName).folder();
    const Artifact source = artifactOf(reference, generator, folder, request, result);
    try {
      copyIntoArtifact(operation, source, artifact, *originals);
    } catch (const Unavailable&) {
      for (const auto& [copy, original] : *originals)
        result.inputs.push_back({original, std::hash<std::string>()(readFile(copy))});
      result.addFilesAsInputs(source.checkout, pathInArtifact(source.checkout, folder));
      throw;
    }
    artifact.isPinned = artifact.isPinned || source.checkout.isPinned;
  }
  artifact.tree.originals = originals;
  return artifact;
}

}  // namespace preroll::targets::gitops
