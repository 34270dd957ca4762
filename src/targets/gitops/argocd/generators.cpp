#include "targets/gitops/argocd/generators.h"

#include <algorithm>
#include <utility>

#include "api/config_data.h"
#include "api/selector.h"
#include "manifest/unknown_value.h"
#include "support/format.h"
#include "support/limits.h"
#include "support/text.h"
#include "targets/gitops/argocd/source.h"
#include "targets/render/substitute.h"

namespace preroll::targets::gitops {
namespace {

void checkGenerated(std::size_t count) {
  if (count > limits::generatedApplications)
    throw Failure(fmt::format("it generates more Applications than the limit of {}", limits::generatedApplications));
}

void addLeaves(const Node& node, const std::string& key, Draft& flat) {
  if (node.isScalar()) return flat.setText(flat.arena().copy(key), node.isNull() ? "<nil>" : node.canonicalText());
  for (const Node& child : node.children()) {
    const std::string step = node.isMap() ? std::string(child.key()) : std::to_string(&child - node.children().data());
    addLeaves(child, key.empty() ? step : fmt::format("{}.{}", key, step), flat);
  }
}

/// Those of the paths that some entry includes, and none excludes.
std::vector<std::string> chosenAmong(const std::set<std::string>& paths, const Field& entries, Glob::Star star) {
  std::set<std::string> chosen;
  for (const bool excludes : {false, true}) {
    for (const Field entry : entries.items()) {
      if (entry["exclude"].isTrue() != excludes) continue;
      const Glob glob(entry["path"].string(), star);
      for (const std::string& path : paths) {
        if (glob.matches(path)) excludes ? void(chosen.erase(path)) : void(chosen.insert(path));
      }
    }
  }
  checkGenerated(chosen.size());
  return {chosen.begin(), chosen.end()};
}

/// Every file that the entries may match or lead to, by its path from the top.
std::set<std::string> filesNear(const Field& entries, const Checkout& checkout) {
  std::set<std::string> files;
  for (const Field entry : entries.items()) {
    if (entry["exclude"].isTrue()) continue;
    const Glob glob(entry["path"].string(), Glob::Star::withinName);
    for (const std::string& file : checkout.filesIn(checkout.resolve(checkout.top, glob.folder())))
      files.insert(checkout.below(file));
  }
  return files;
}

}  // namespace

Node Generators::flattened(const Node& nested) {
  Draft flat({}, arena_);
  addLeaves(nested, "", flat);
  return flat.finish();
}

const Node* Generators::parsed(const std::string& name, std::string text) {
  const Manifest& manifest = result_.manifests.emplace_back(parseDocuments(name, std::move(text)));
  if (manifest.broken) throw Failure(name + " does not parse");
  return manifest.documents.empty() ? nullptr : manifest.documents.front();
}

std::vector<Node> Generators::run(const Field& entry, int depth) {
  constexpr int deepestGenerator = 2;
  if (depth > deepestGenerator) throw Failure("its matrix and merge generators nest more deeply than Argo CD allows");
  const auto kind = std::ranges::find_if(
      entry.members(), [](const Node& member) { return !member.hasKey("selector") && !member.isNull(); });
  if (kind == entry.members().end()) throw Failure("one of its generators is empty");
  const Field settings = *kind;
  const std::string_view name = kind->key();
  if (!isAmong(name, {"list", "git", "clusters", "matrix", "merge"}))
    throw Unavailable(fmt::format("its {} generator asks a service outside", name),
                      "plan the folders that it names by themselves");
  Sets sets = name == "list"                            ? ofList(settings)
              : name == "clusters"                      ? ofClusters(settings)
              : name == "matrix"                        ? ofMatrix(settings, depth)
              : name == "merge"                         ? ofMerge(settings, depth)
              : settings["directories"].items().empty() ? ofFiles(settings)
                                                        : ofDirectories(settings);
  checkGenerated(sets.size());
  if (entry["selector"])
    std::erase_if(sets, [&](const Node& set) { return !api::selects(entry["selector"], flattened(set)); });
  return sets;
}

Generators::Sets Generators::ofList(const Field& list) {
  Sets sets;
  const Node* more =
      list["elementsYaml"] ? parsed("its elementsYaml", std::string(list["elementsYaml"].string())) : nullptr;
  for (const Field& elements : {list["elements"], more != nullptr ? Field(*more) : Field()}) {
    checkGenerated(elements.items().size());
    for (const Node& element : elements.items()) sets.push_back(shaped(element));
  }
  return sets;
}

Node Generators::withPath(const Node& set, const Field& git, const std::string& folder, std::string_view file) {
  Draft path({}, arena_);
  path.setText("basename", baseNameOf(folder));
  path.setText("basenameNormalized", normalizedName(baseNameOf(folder)));
  if (!file.empty()) {
    path.setText("filename", file);
    path.setText("filenameNormalized", normalizedName(file));
  }
  std::vector<Node> segments;
  for (const std::string_view segment : split(folder, '/')) segments.push_back(stringNode(segment, arena_));
  const std::string_view prefix = git["pathParamPrefix"].string();
  Draft result(shaped(set), arena_);
  if (templates_.areGo()) {
    path.setText("path", folder);
    path.extend("segments", segments);
    result.set(prefix.empty() ? "path" : prefix,
               prefix.empty() ? path.finish() : withValue(Field(), {"path"}, path.finish(), arena_));
    return result.finish();
  }
  const std::string key = prefix.empty() ? "path" : std::string(prefix) + ".path";
  result.setText(arena_.copy(key), folder);
  addLeaves(path.finish(), key, result);
  for (const Node& segment : segments)
    result.set(arena_.copy(fmt::format("{}[{}]", key, &segment - segments.data())), segment);
  return result.finish();
}

Generators::Sets Generators::withValues(Sets sets, const Field& values) {
  if (values.members().empty()) return sets;
  Sets known = sets;
  for (Node& set : known) set = outer_.isMap() ? withMergePatch(set, outer_, arena_) : set;
  const Sets filled = templates_.fill(*values.node(), known);
  for (std::size_t index = 0; index < sets.size(); ++index)
    sets[index] = withMergePatch(sets[index], shaped(withValue(Field(), {"values"}, filled[index], arena_)), arena_);
  return sets;
}

Generators::Sets Generators::ofDirectories(const Field& git) {
  const Checkout checkout = checkoutOfRepository(git, "revision", request_, result_);
  std::set<std::string> folders;
  for (const std::string& file : filesNear(git["directories"], checkout)) {
    for (std::string_view folder = parentOf(file); folder != "."; folder = parentOf(folder)) {
      if (!folder.starts_with('.') && !contains(folder, "/.")) folders.emplace(folder);
    }
  }
  Sets sets;
  for (const std::string& folder : chosenAmong(folders, git["directories"], Glob::Star::withinName))
    sets.push_back(withPath(Node::emptyMap(), git, folder, ""));
  return withValues(std::move(sets), git["values"]);
}

Generators::Sets Generators::ofFiles(const Field& git) {
  const Checkout checkout = checkoutOfRepository(git, "revision", request_, result_);
  Sets sets;
  // Argo CD asks `git ls-files`, whose star also stands for slashes.
  for (const std::string& below :
       chosenAmong(filesNear(git["files"], checkout), git["files"], Glob::Star::acrossFolders)) {
    const std::string file = checkout.resolve(checkout.top, below);
    result_.noteRead(checkout, file);
    origins_.push_back(originInFile(checkout.tree, file));
    const Node empty = Node::emptyMap();
    const Node* root = parsed(checkout.tree.shown(file), checkout.tree.textOf(file));
    for (const Node& set : root == nullptr  ? std::span(&empty, 1)
                           : root->isList() ? root->children()
                                            : std::span(root, 1)) {
      if (!set.isMap()) throw Failure(checkout.tree.shown(file) + " holds no map of parameters");
      sets.push_back(withPath(set, git, std::string(parentOf(below)), baseNameOf(below)));
      checkGenerated(sets.size());
    }
  }
  return withValues(std::move(sets), git["values"]);
}

Generators::Sets Generators::ofClusters(const Field& clusters) {
  constexpr std::string_view ownServer = "https://kubernetes.default.svc";
  constexpr const char* supply = "give the clusters' Secrets with --cluster";
  const Field selector = clusters["selector"];
  const bool selects = !selector["matchLabels"].members().empty() || !selector["matchExpressions"].items().empty();
  std::vector<Object> secrets = request_.root.inventory.clusterSecrets();
  if (secrets.empty()) secrets = request_.root.everywhere->clusterSecrets();
  if (secrets.empty()) {
    const Unavailable why("only the cluster knows which clusters Argo CD has", supply);
    if (selects) throw Unavailable(why);
    result_.addUnknown(Unknown::Reach::value, "clusters", why);
    result_.delivery.unknowns.back().inputs.clear();
  }
  Sets sets;
  const auto add = [&](std::string_view name, std::string_view server, std::string_view project,
                       const Field& metadata) {
    Draft set({}, arena_);
    for (const auto& [key, value] : {std::pair("name", name), {"server", server}, {"project", project}})
      set.setText(key, value);
    set.setText("nameNormalized", normalizedName(name));
    set.edit("metadata", [&](Draft& own) {
      for (const char* key : {"labels", "annotations"}) own.fill(key, metadata[key]);
    });
    sets.push_back(shaped(set.finish()));
  };
  bool hasOwn = false;
  for (const Object& secret : secrets) {
    if (selects && !api::selects(selector, secret["metadata"]["labels"])) continue;
    auto contents = api::contentsOf(secret);
    if (isEncryptedText(contents["name"]) || isEncryptedText(contents["server"]))
      throw Unavailable("the Secrets of its clusters are encrypted", supply);
    hasOwn = hasOwn || contents["server"] == ownServer;
    add(contents["name"], contents["server"], contents["project"], secret["metadata"]);
  }
  if (!selects && !hasOwn) add("in-cluster", ownServer, "", {});
  sets = withValues(std::move(sets), clusters["values"]);
  if (!clusters["flatList"].isTrue()) return sets;
  return {withValue(Field(), {"clusters"}, Node::container(Type::list, sets, arena_), arena_)};
}

Generators::Sets Generators::ofMatrix(const Field& matrix, int depth) {
  const std::span<const Node> both = matrix["generators"].items();
  if (both.size() != 2) throw Failure("a matrix takes two generators");
  const Sets firsts = run(both[0], depth + 1);

  // The second may use the parameters of the first. Its `values` wait until its own are known too.
  Node second = both[1];
  const char* holder = Field(second)["git"] ? "git" : "clusters";
  const Field values = Field(both[1])[holder]["values"];
  if (values) second = withValue(second, {holder, "values"}, std::nullopt, arena_);
  const Sets seconds = templates_.fill(second, firsts);

  Sets sets;
  const Node outer = outer_;
  for (std::size_t index = 0; index < firsts.size(); ++index) {
    outer_ = firsts[index];
    const Node entry = values ? withValue(seconds[index], {holder, "values"}, *values.node(), arena_) : seconds[index];
    for (const Node& set : run(entry, depth + 1)) {
      for (const Node& member : templates_.areGo() ? std::span<const Node>() : set.children()) {
        const Node* other = firsts[index].find(member.key());
        if (other != nullptr && other->text() != member.text())
          throw Failure(
              fmt::format("both generators of its matrix give {}, with different values", quote(member.key())));
      }
      sets.push_back(withMergePatch(set, firsts[index], arena_));
    }
    checkGenerated(sets.size());
  }
  outer_ = outer;
  return sets;
}

Generators::Sets Generators::ofMerge(const Field& merge, int depth) {
  const std::span<const Node> entries = merge["generators"].items();
  if (entries.size() < 2 || merge["mergeKeys"].items().empty())
    throw Failure("a merge takes mergeKeys and at least two generators");
  const auto keyOf = [&](const Node& set) {
    std::string key;
    for (const Node& name : merge["mergeKeys"].items())
      key += set.find(name.text()) != nullptr ? toJson(*set.find(name.text())) : "null";
    return key;
  };
  std::map<std::string, Node> merged;
  for (const Node& entry : entries) {
    std::set<std::string> seen;
    for (const Node& set : run(entry, depth + 1)) {
      const std::string key = keyOf(set);
      if (!seen.insert(key).second) throw Failure("one generator of its merge gives two sets with the same mergeKeys");
      if (&entry == entries.data()) merged.emplace(key, set);
      if (const auto base = merged.find(key); base != merged.end())
        base->second = withMergePatch(base->second, set, arena_);
    }
  }
  Sets sets;
  for (const auto& [key, set] : merged) sets.push_back(set);
  return sets;
}

}  // namespace preroll::targets::gitops
