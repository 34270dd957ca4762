// An Argo CD Application: its sources, and how it syncs them.

#include <re2/re2.h>

#include <algorithm>
#include <unordered_map>

#include "manifest/findings.h"
#include "manifest/identity.h"
#include "support/format.h"
#include "support/text.h"
#include "targets/gitops/argocd/source.h"

namespace preroll::targets::gitops {
namespace {

std::vector<std::string> stepsOfPointer(std::string_view pointer) {
  std::vector<std::string> steps;
  for (const std::string_view step : split(pointer.substr(pointer.starts_with('/') ? 1 : 0), '/')) {
    replaceAll(steps.emplace_back(step), "~1", "/");
    replaceAll(steps.back(), "~0", "~");
  }
  return steps;
}

/// Of a jq expression that is a path, with at most a `select` by name. Empty for any other.
std::vector<std::string> stepsOfExpression(std::string_view expression) {
  static const RE2 step(R"re(\s*\|?\s*(?:\.?\[(?:"([^"]+)"|(\d*))\]\??|\."([^"]+)"\??|\.(\w+)\??))re");
  static const RE2 selection(R"re(\s*\|\s*select\(\s*\.name\s*==\s*"([^"]+)"\s*\))re");
  std::vector<std::string> steps;
  re2::StringPiece rest(expression.data(), trimmed(expression).size());
  for (std::string a, b, c, d; !rest.empty();) {
    if (!steps.empty() && steps.back().empty() && RE2::Consume(&rest, selection, &a)) {
      steps.back() = '=' + a;
    } else if (RE2::Consume(&rest, step, &a, &b, &c, &d)) {
      steps.push_back(a.append(b).append(c).append(d));
    } else {
      return {};
    }
  }
  return steps;
}

IgnoredFields ignoredFieldsOf(const Field& entry) {
  IgnoredFields ignored{.group = std::string(entry["group"].string()),
                        .kind = std::string(entry["kind"].string()),
                        .name = std::string(entry["name"].string()),
                        .ns = std::string(entry["namespace"].string()),
                        .byManager = !entry["managedFieldsManagers"].items().empty()};
  for (const Node& pointer : entry["jsonPointers"].items()) ignored.paths.push_back(stepsOfPointer(pointer.text()));
  for (const Node& expression : entry["jqPathExpressions"].items())
    ignored.paths.push_back(stepsOfExpression(trimmed(expression.text())));
  std::erase_if(ignored.paths, [](const auto& path) { return path.empty(); });
  return ignored;
}

void readSyncPolicy(const Object& application, Followed& result) {
  const Field policy = application["spec"]["syncPolicy"];
  const auto hasOption = [&](std::string_view option) {
    return std::ranges::count(policy["syncOptions"].items(), option, &Node::text) > 0;
  };
  const auto isFinalizer = [](const Node& name) {
    return name.text().starts_with("resources-finalizer.argocd.argoproj.io");
  };
  const Field automated = policy["automated"];
  Delivery& delivery = result.delivery;
  delivery.prunes = automated["prune"].isTrue() && automated["enabled"].boolean() != false &&
                    !hasOption("Prune=false") && !hasOption("Prune=confirm");
  delivery.allowsEmpty = automated["allowEmpty"].isTrue();
  delivery.cascades = std::ranges::any_of(application["metadata"]["finalizers"].items(), isFinalizer) &&
                      !hasOption("Delete=false") && !hasOption("Delete=confirm");
  delivery.isSuspended = application.annotation("argocd.argoproj.io/skip-reconcile").string() == "true";
  delivery.forces = hasOption("Force=true");
  delivery.replaces = hasOption("Replace=true");
  delivery.respectsIgnored = hasOption("RespectIgnoreDifferences=true");
  if (hasOption("CreateNamespace=true")) {
    delivery.createdNamespace = application["spec"]["destination"]["namespace"].string();
    for (const Field label : policy["managedNamespaceMetadata"]["labels"].members())
      delivery.namespaceLabels.emplace_back(label.key(), label.string());
  }
  for (const Field entry : application["spec"]["ignoreDifferences"].items())
    delivery.ignored.push_back(ignoredFieldsOf(entry));
  result.target.applier = {ApplierName::argocd, hasOption("ServerSideApply=true")};
}

/// Argo CD applies only the last copy of an object. Its manual offers that as the way for one source to override
/// another, so it is a slip only within one.
void keepLastCopies(Followed& result, bool warns) {
  std::unordered_map<Identity, Object, Identity::Hash> last;
  for (const Object& object : result.target.objects) last.insert_or_assign(Identity::of(object), object);
  std::erase_if(result.target.objects, [&](const Object& object) {
    const Object& kept = last.at(Identity::of(object));
    if (object.name.empty() || kept.root == object.root) return false;
    if (warns) {
      Findings(object, result.diagnostics)
          .report(RuleId::duplicateObject, object["metadata"]["name"],
                  fmt::format("this object is defined again in {}, and Argo CD applies only that one",
                              kept.locate(kept["metadata"]["name"]).file),
                  "remove one of the two, or rename it");
    }
    return true;
  });
}

}  // namespace

void followApplication(const Request& request, Followed& result) {
  readSyncPolicy(request.object, result);
  const Field spec = request.specOfObject();
  const std::span<const Node> sources = spec["sources"].items();
  if (sources.empty()) {
    const Field source = spec["source"] ? spec["source"] : spec["sourceHydrator"]["drySource"];
    if (!source) throw Unavailable("it names no source", "give it a source");
    result.addInput("namespace", request.object, spec["destination"]["namespace"]);
    ApplicationSource(request, source, result).render();
    return keepLastCopies(result, true);
  }
  // A source that is missing does not hide the others.
  for (const Node& source : sources) {
    result.inputs.clear();
    result.addInput("namespace", request.object, spec["destination"]["namespace"]);
    try {
      ApplicationSource(request, source, result).render();
    } catch (const LeftOut& part) {
      result.leaveOut(part.outline);
    } catch (const Unavailable& why) {
      const Field field = source;
      result.addUnknown(Unknown::Reach::part,
                        fmt::format("source {} {}{}", normalUrl(field["repoURL"].string()), field["chart"].string(),
                                    field["path"].string()),
                        why);
    }
  }
  keepLastCopies(result, false);
}

}  // namespace preroll::targets::gitops
