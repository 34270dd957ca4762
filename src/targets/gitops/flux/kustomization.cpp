// A Flux Kustomization: kustomize on a folder of a source, with the object's own edits, and then its variables.

#include <re2/re2.h>

#include <algorithm>
#include <utility>

#include "manifest/findings.h"
#include "support/text.h"
#include "targets/discovery/walk.h"
#include "targets/gitops/contents.h"
#include "targets/gitops/flux/post_build.h"
#include "targets/gitops/flux/sources.h"
#include "targets/render/substitute.h"

namespace preroll::targets::gitops {
namespace {

constexpr std::array<std::string_view, 8> editingKeys = {
    "targetNamespace",       "namePrefix",      "nameSuffix", "patches",
    "patchesStrategicMerge", "patchesJson6902", "images",     "components"};

/// What Flux applies of a folder that has no kustomization: YAML files at any depth, and folders that do have one.
std::vector<std::string> scanFolder(const Request& request, const Artifact& artifact, const std::string& folder) {
  const Checkout& checkout = artifact.checkout;
  Listing listing;
  walk(folder, checkout.tree, {}, listing, Walk::anyEntry);
  std::erase_if(listing.files, [&](const FoundFile& file) {
    return artifact.hidden.hides(absolutePath(file.path)) || isExcluded(request, file.path, false) ||
           !isRegularFile(checkout.tree.onDisk(file.path));
  });
  std::set<std::string, std::less<>> overlays;
  for (const FoundFile& file : listing.files) {
    if (isKustomizationName(baseNameOf(file.path))) overlays.emplace(parentOf(file.path));
  }
  std::vector<std::string> found;
  for (const std::string& overlay : overlays) {
    if (findAtOrAbove(overlays, parentOf(overlay)) == overlays.end()) found.push_back(overlay);
  }
  for (const FoundFile& file : listing.files) {
    const bool isYaml = file.path.ends_with(".yaml") || file.path.ends_with(".yml");
    if (isYaml && findAtOrAbove(overlays, file.path) == overlays.end()) found.push_back(file.path);
  }
  std::ranges::sort(found);
  return found;
}

/// Whether kustomize may read a file otherwise than kubectl does. To it, `yes` and `on` are strings, a date is a time,
/// `<<` overwrites nothing, a key cannot be a number, and every annotation is text.
bool mayReadDifferently(const Manifest& manifest) {
  static const RE2 scalar(R"((?im)(^|[\s\[{,])((y|n|yes|no|on|off|\d{4}-\d\d?-\d\d?([t ][\d:.+z -]*)?)\s*($|[:,\]}#]))"
                          R"(|(<<|[\d.]+|true|false) *:(\s|$)))");
  const std::string_view text = manifest.source->text();
  return RE2::PartialMatch({text.data(), text.size()}, scalar) ||
         std::ranges::any_of(manifest.objects, [](const Object& object) {
           return !std::ranges::all_of(object["metadata"]["annotations"].members(), &Node::isString);
         });
}

/// Flux adds labels of its own to those that it can read, and it can read none unless all are strings.
void dropUnreadLabels(Manifest& manifest) {
  for (Object& object : manifest.objects) {
    const std::span<const Node> labels = object["metadata"]["labels"].members();
    const auto odd =
        std::ranges::find_if(labels, [](const Node& label) { return !label.isString() && !label.isNull(); });
    if (odd == labels.end()) continue;
    Findings(object, manifest.diagnostics)
        .report(RuleId::wrongType, *odd,
                "this label is no string, so Flux applies the object without any of its labels", "put it in quotes");
    manifest.diagnostics.back().severity = Severity::warning;
    object = withValue(object, {"metadata", "labels"}, std::nullopt, manifest.arenas.emplace_back());
  }
}

class KustomizationBuild {
 public:
  KustomizationBuild(const Request& request, Followed& result)
      : request_(request),
        result_(result),
        spec_(request.specOfObject()),
        artifact_(artifactOf(spec_["sourceRef"], request.object, known(spec_["path"]), request, result)),
        checkout_(artifact_.checkout),
        folder_(pathInArtifact(checkout_, spec_["path"].string())) {}

  void run() {
    requireFolder(request_, checkout_, folder_);
    Kustomizations kustomizations(checkout_.tree);
    const Kustomization* own = kustomizations.in(folder_);
    if (own != nullptr && !artifact_.hidden.hides(absolutePath(own->file))) {
      checkout_.confine(own->file);
      const Manifest written = checkout_.tree.documentsOf(own->file);
      // kustomize says best what is wrong with one that does not parse.
      if (written.broken) return build(Node());
      const Node kustomization = edited(firstDocument(written));
      // One that Flux leaves as it is may have been built already, as an overlay.
      const bool isAsWritten = written.documents.size() == 1 && written.diagnostics.empty() &&
                               sameValue(kustomization, *written.documents.front());
      return build(isAsWritten ? Node() : kustomization);
    }
    const std::vector<std::string> found = scanFolder(request_, artifact_, folder_);
    const auto isFile = [&](const std::string& path) { return isRegularFile(checkout_.tree.onDisk(path)); };
    const auto isSet = [&](std::string_view key) { return static_cast<bool>(spec_[key]); };
    if (!spec_["postBuild"] && std::ranges::none_of(editingKeys, isSet) && std::ranges::all_of(found, isFile) &&
        readAsTheyAre(found))
      return;

    std::vector<Node> resources;
    resources.reserve(found.size());
    for (const std::string& path : found)
      resources.push_back(stringNode("./" + std::string(pathBelow(path, folder_)), arena_));
    Draft made({}, arena_);
    made.extend("resources", resources);
    build(edited(made.finish()));
  }

 private:
  /// Where kustomize would change nothing in the files, it is spared, and a slip is reported at its line.
  bool readAsTheyAre(const std::vector<std::string>& files) {
    std::vector<Manifest> manifests;
    for (const std::string& file : files) {
      checkout_.confine(file);
      result_.noteRead(checkout_, file);
      manifests.push_back(parseManifest(checkout_.tree.shown(file), readFile(checkout_.tree.onDisk(file))));
    }
    if (std::ranges::none_of(manifests, &Manifest::broken) && std::ranges::any_of(manifests, mayReadDifferently))
      return false;
    for (Manifest& manifest : manifests) {
      for (Diagnostic& finding : manifest.diagnostics) {
        if (finding.rule == RuleId::duplicateKey) finding.severity = Severity::error;
      }
      substitute(manifest, request_.spec.variables);
      std::erase_if(manifest.objects, [](const Object& object) {
        return object.annotation("config.kubernetes.io/local-config").string("false") != "false";
      });
      finish(std::move(manifest));
    }
    return true;
  }

  /// Whether a patch is sound, and aims at a kind that the folder is known to lack.
  bool findsNothing(const Field& patch) const {
    const std::string_view kind = patch["target"]["kind"].string();
    if (request_.start.objects.empty() || request_.start.folder != absolutePath(folder_) || checkout_.isPinned ||
        spec_["components"] || kind.empty() || !std::ranges::all_of(kind, isAlphanumeric) ||
        std::ranges::count(request_.start.objects, kind, &Object::kind) > 0)
      return false;
    const Manifest text = parseManifest("", std::string(patch["patch"].string()));
    return text.diagnostics.empty() && text.objects.size() == 1 && !text.objects.front().name.empty();
  }

  Node edited(const Field& written) {
    Draft root(written, arena_);
    // Flux reads the folder's own kustomization leniently, and passes on only what it knows.
    std::erase_if(root.members, [](const Node& member) { return !isKustomizationKey(member.key(), true); });
    root.fill("resources", Node::container(Type::list, {}, arena_));
    for (const auto& [key, setting] :
         {std::pair("namespace", "targetNamespace"), {"namePrefix", "namePrefix"}, {"nameSuffix", "nameSuffix"}}) {
      if (!spec_[setting].string().empty()) root.setText(key, spec_[setting].string());
    }
    for (const Node& patch : spec_["patches"].items()) {
      if (!findsNothing(patch)) root.extend("patches", std::array{patch});
    }
    root.extend("components", componentsFor(spec_, checkout_, folder_));
    for (const Node& patch : spec_["patchesStrategicMerge"].items())
      root.extend("patchesStrategicMerge", std::array{stringNode(toJson(patch), arena_)});
    for (const Field patch : spec_["patchesJson6902"].items()) {
      if (patch["patch"])
        root.extend(
            "patchesJson6902",
            std::array{withValue(patch, {"patch"}, stringNode(toJson(*patch["patch"].node()), arena_), arena_)});
    }
    for (const Field image : spec_["images"].items()) {
      editNamed(root, "images", image["name"].string(), [&](Draft& entry) {
        if (image["newTag"] || image["digest"]) {
          entry.erase("newTag");
          entry.erase("digest");
        }
        for (const Node& part : image.members()) entry.set(part.key(), part);
      });
    }
    root.editItems("images", [](Draft& entry) {
      if (entry["newTag"]) entry.setText("newTag", entry["newTag"].node()->canonicalText());
    });
    // kustomize refuses a kustomization that is empty.
    if (root["resources"].items().empty()) root.fill("namespace", std::string_view("default"));
    return root.finish();
  }

  OverlayOrigins origins() const {
    OverlayOrigins added{.owner = request_.object};
    for (const Field patch : spec_["patches"].items()) {
      added.edits.insert(
          added.edits.begin(),
          originInText(request_.object, patch["patch"], std::string(patch["patch"].string()), request_.root.here.tree));
    }
    for (const char* key :
         {"images", "commonMetadata", "patchesStrategicMerge", "patchesJson6902", "targetNamespace"}) {
      if (spec_[key]) added.edits.push_back(originIn(request_.object, spec_[key]));
    }
    return added;
  }

  void build(const Node& kustomization) {
    StagedOverlay overlay(checkout_, folder_, kustomization);
    if (overlay.references().usesHelm) {
      for (const std::string& file : overlay.references().files) result_.noteRead(checkout_, file);
      throw Failure("its kustomization has helmCharts, which Flux does not build; use a HelmRelease");
    }
    OverlayOrigins added = origins();
    Manifest built = manifestOfOverlay(request_, buildOverlay(request_, overlay, checkout_, artifact_.hidden, result_),
                                       overlay, checkout_, added);
    if (!spec_["postBuild"]) {
      substitute(built, request_.spec.variables);
      return finish(std::move(built));
    }
    PostBuild postBuild(request_, built);
    std::optional<std::string> filled = postBuild.apply(result_);
    if (filled) {
      added.variables = postBuild.places();
      // Findings and places may point into the first text.
      result_.manifests.push_back(
          std::exchange(built, manifestOfOverlay(request_, std::move(*filled), overlay, checkout_, added)));
    }
    substitute(built, {});
    postBuild.markSecrets(built);
    finish(std::move(built));
  }

  void finish(Manifest manifest) {
    dropUnreadLabels(manifest);
    addCommonMetadata(spec_["commonMetadata"], manifest);
    result_.take(std::move(manifest));
  }

  const Request& request_;
  Followed& result_;
  const Field spec_;
  const Artifact artifact_;
  const Checkout& checkout_;
  const std::string folder_;
  Arena arena_;
};

}  // namespace

void followKustomization(const Request& request, Followed& result) {
  const Field spec = request.specOfObject();
  Delivery& delivery = result.delivery;
  const std::string_view policy = spec["deletionPolicy"].string("MirrorPrune");
  delivery.prunes = spec["prune"].isTrue();
  delivery.isSuspended = spec["suspend"].isTrue();
  delivery.cascades = !delivery.isSuspended && (policy == "MirrorPrune" ? delivery.prunes : policy != "Orphan");
  delivery.forces = spec["force"].isTrue();
  result.target.applier.name = ApplierName::flux;

  for (const std::string_view key : editingKeys) result.addInput(std::string(key), request.object, spec[key]);
  for (const char* key : {"path", "postBuild"}) result.addInput(key, request.object, spec[key]);
  KustomizationBuild(request, result).run();
}

}  // namespace preroll::targets::gitops
