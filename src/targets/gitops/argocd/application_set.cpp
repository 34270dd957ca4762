// An ApplicationSet is a target whose objects are the Applications that it generates.

#include <algorithm>

#include "support/format.h"
#include "support/text.h"
#include "targets/gitops/argocd/generators.h"
#include "targets/gitops/argocd/source.h"

namespace preroll::targets::gitops {
namespace {

/// A generator's own template must spell out required fields, and leaves them empty to keep the set's.
Node withoutBlanks(const Node& node, Arena& arena) {
  if (!node.isMap()) return node;
  Draft kept({}, arena);
  for (const Node& member : node.children()) {
    if (!member.isNull() && !(member.isString() && member.text().empty()))
      kept.set(member.key(), withoutBlanks(member, arena));
  }
  return kept.finish();
}

std::string applicationText(const Node& filled, const Request& request, Arena& arena) {
  Draft root(filled, arena);
  root.setText("apiVersion", request.object.apiVersion);
  root.setText("kind", "Application");
  root.edit("metadata", [&](Draft& metadata) {
    request.object.ns.empty() ? metadata.erase("namespace") : metadata.setText("namespace", request.object.ns);
    const bool preserves = request.specOfObject()["syncPolicy"]["preserveResourcesOnDeletion"].isTrue();
    if (!preserves && metadata["finalizers"].items().empty())
      metadata.extend("finalizers", std::array{Node::scalar(Type::string, "resources-finalizer.argocd.argoproj.io")});
  });
  return "---\n" + toJson(root.finish()) + '\n';
}

std::string applicationsFor(const Field& entry, const std::vector<Node>& sets, const Templates& templates,
                            const Request& request, Arena& arena) {
  const Field spec = request.specOfObject();
  Node pattern = spec["template"] ? *spec["template"].node() : Node::emptyMap();
  for (const Field generator : entry.members()) {
    if (generator["template"])
      pattern = withMergePatch(pattern, withoutBlanks(*generator["template"].node(), arena), arena);
  }
  // Both are filled in at once, since each filling may be a run of helm.
  const std::array parts = {pattern, Node::scalar(Type::string, spec["templatePatch"].string())};
  std::string text;
  for (const Node& filled : templates.fill(Node::container(Type::list, parts, arena), sets)) {
    const Manifest patch = parseDocuments("", std::string(filled.children()[1].text()));
    if (patch.broken) throw Failure("its templatePatch gives no YAML");
    const Node& application = filled.children()[0];
    const bool isPatched = firstDocument(patch).type() == Type::map;
    text += applicationText(isPatched ? withMergePatch(application, *patch.documents.front(), arena) : application,
                            request, arena);
  }
  return text;
}

/// The folders of this repository that the Applications of a generator which was not followed may apply.
void addTemplateFolders(const Request& request, Followed& result) {
  const Checkout& here = request.root.here;
  const Field spec = request.specOfObject()["template"]["spec"];
  const auto add = [&](const Field& source) {
    const std::string_view url = source["repoURL"].string();
    const std::string_view path = source["path"].string();
    if (path.empty() || (!contains(url, "{{") && !request.options.repositories->isRemoteOf(here.top, url))) return;
    const std::size_t open = path.find("{{");
    const std::string folder =
        here.resolve(here.top, open == std::string_view::npos ? path : parentOf(path.substr(0, open)));
    result.mayRead.push_back(absolutePath(folder));
    if (folder == here.top) return;
    // They are still judged by themselves.
    const std::size_t read = result.read.size();
    result.addFilesAsInputs(here, folder);
    result.read.resize(read);
  };
  add(spec["source"]);
  std::ranges::for_each(spec["sources"].items(), add);
}

}  // namespace

void followApplicationSet(const Request& request, Followed& result) {
  const Field spec = request.specOfObject();
  const std::string_view policy = spec["syncPolicy"]["applicationsSync"].string("sync");
  result.delivery.prunes = isAmong(policy, {"sync", "create-delete"});
  result.delivery.updates = isAmong(policy, {"sync", "create-update"});
  result.delivery.cascades = true;
  // The controller creates and updates them itself, so no annotation has to hold a copy.
  result.delivery.replaces = true;
  result.target.applier.name = ApplierName::argocd;

  Arena arena;
  const Templates templates(spec, request.options, arena);
  Generators generators(request, templates, arena, result);
  std::string text;
  for (const Node& entry : spec["generators"].items()) {
    result.inputs.clear();
    result.addInput("generator", request.object, entry);
    for (const char* key : {"template", "templatePatch"}) result.addInput(key, request.object, spec[key]);
    try {
      text += applicationsFor(entry, generators.run(entry), templates, request, arena);
    } catch (const Unavailable& why) {
      addTemplateFolders(request, result);
      result.addUnknown(Unknown::Reach::part, fmt::format("generator {}", &entry - spec["generators"].items().data()),
                        why);
    }
  }

  Manifest applications = parseManifest(request.object.source->name(), std::move(text));
  std::set<std::string_view> names;
  for (const Object& application : applications.objects) {
    if (!names.insert(application.name).second)
      throw Failure("it generates two Applications named " + quote(application.name));
  }
  std::vector<Origin> origins = generators.origins();
  if (spec) origins.push_back(originIn(request.object, spec));
  applications.source->sourceMap =
      makeOriginMap(std::move(origins), [set = request.object](const Object& object, const Field& field, Aim aim) {
        const Field pattern = set["spec"]["template"];
        return pattern ? set.locate(*follow(*pattern.node(), *object.root, stepsTo(object, field)).node, aim)
                       : set.locate(pattern);
      });
  result.take(std::move(applications));
}

}  // namespace preroll::targets::gitops
