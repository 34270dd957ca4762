// A chart as an Application's source. Its values are, from the weakest: the chart's own, valueFiles in order,
// valuesObject or else values, and parameters.

#include <re2/re2.h>

#include <algorithm>

#include "support/format.h"
#include "support/text.h"
#include "targets/gitops/argocd/source.h"

namespace preroll::targets::gitops {
namespace {

/// Helm splits a parameter at commas, and Argo CD keeps it from that unless the value is a list in braces.
std::string withCommasEscaped(std::string_view value) {
  if (value.starts_with('{') && value.ends_with('}')) return std::string(value);
  std::string escaped;
  for (const char c : value) escaped += c == ',' && !escaped.ends_with('\\') ? "\\," : std::string(1, c);
  return escaped;
}

/// A client-side apply takes a null as an order to delete the key, so the Application never holds one.
bool keepsNulls(const Request& request) {
  return request.appliedBy.serverSide == true || request.appliedBy.name == ApplierName::flux ||
         request.appliedBy.name == ApplierName::kubectlServerSide ||
         contains(request.object.annotation(syncOptionsKey).string(), "ServerSideApply=true");
}

}  // namespace

std::pair<Checkout, std::string> ApplicationSource::findFile(const std::string& path) {
  const std::string_view first = std::string_view(path).substr(0, path.find('/'));
  for (const Field source : request_.specOfObject()["sources"].items()) {
    if (!source["ref"] || first != "$" + std::string(source["ref"].string())) continue;
    result_.addInput(std::string(first), request_.object, source);
    const Checkout checkout = checkoutOfRepository(source, "targetRevision", request_, result_);
    return {checkout, checkout.resolve(checkout.top, "./" + expanded(path.substr(first.size())))};
  }
  if (contains(path, "://"))
    throw Unavailable(fmt::format("its values come from {}", shownAddress(path)), "keep them in a repository");
  return {*checkout_, checkout_->resolve(folder_, expanded(path))};
}

void ApplicationSource::addValueFiles(ChartOrder& order) {
  const Field helm = settings_["helm"];
  const bool mayLack = helm["ignoreMissingValueFiles"].isTrue();
  std::set<std::string> seen;
  for (const Node& entry : helm["valueFiles"].items()) {
    const std::string written(entry.text());
    if (!checkout_ && !written.starts_with('$') && !contains(written, "://")) {
      order.values.push_back({"", "./" + expanded(written), mayLack});
      continue;
    }
    const auto [checkout, path] = findFile(written);
    std::vector<std::string> files = {checkout.below(path)};
    if (Glob::hasWildcard(files.front())) {
      files = checkout.filesLike(Glob(files.front(), Glob::Star::withinName));
      if (files.empty() && !mayLack) throw Failure("no values file matches " + quote(written));
    }
    for (const std::string& below : files) {
      const std::string file = joinPath(checkout.top, below);
      if (!exists(checkout.tree.onDisk(file))) checkout.tree.require(file);
      if ((!mayLack || exists(checkout.tree.onDisk(file))) && seen.insert(checkout.tree.onDisk(file)).second)
        addValuesFile(checkout, file, order, result_);
    }
  }
}

void ApplicationSource::addParameters(RenderJob& job, ChartOrder& order) {
  const Field helm = settings_["helm"];
  for (const Field parameter : helm["parameters"].items()) {
    const std::string value = withCommasEscaped(expanded(writtenText(parameter["value"])));
    (parameter["forceString"].isTrue() ? job.spec.setString : job.spec.set)
        .push_back(fmt::format("{}={}", parameter["name"].string(), value));
  }
  for (const Field parameter : helm["fileParameters"].items()) {
    const std::string written(parameter["path"].string());
    if (!checkout_ && !written.starts_with('$'))
      throw Unavailable("it takes a parameter from a file inside a packaged chart",
                        "give the value in the Application");
    const auto [checkout, path] = findFile(written);
    result_.addFilesAsInputs(checkout, path);
    if (!isRegularFile(checkout.tree.onDisk(path))) throw Failure("there is no file " + checkout.below(path));
    order.setLiteral.push_back(fmt::format("{}={}", parameter["name"].string(), checkout.tree.textOf(path)));
  }
  if (const Field parameters = written_["helm"]["parameters"])
    order.origins.insert(order.origins.begin(), originIn(request_.object, parameters));
  order.origins.insert(order.origins.begin(), overrides_.begin(), overrides_.end());
}

void ApplicationSource::renderChart() {
  const Field helm = settings_["helm"];
  RenderJob job = chartJobFor(request_, ApplierName::argocd);
  ChartOrder order{.skipsSchema = helm["skipSchemaValidation"].isTrue()};
  if (checkout_) findInCheckout(*checkout_, folder_, job, order, result_);
  addValueFiles(order);
  const Field own = written_["helm"];
  if (const Field values = helm["valuesObject"]) {
    addValues(toJson(keepsNulls(request_) ? *values.node() : withMergePatch({}, *values.node(), arena_)),
              own["valuesObject"] ? originIn(request_.object, own["valuesObject"]) : Origin(), order);
  } else if (const std::string text(helm["values"].string()); !text.empty()) {
    addValues(text, originInText(request_.object, own["values"], text, request_.root.here.tree), order);
  }
  addParameters(job, order);
  if (!checkout_) {
    // A registry is written without its scheme, or with the chart's name at its end.
    const std::string url(known(written_["repoURL"]));
    const std::string name(known(written_["chart"]));
    const std::string version(known(written_["targetRevision"]));
    findPackaged(request_,
                 {name.empty() ? std::string(baseNameOf(url)) : name, version == "*" ? "" : version,
                  name.empty()           ? std::string(parentOf(url))
                  : contains(url, "://") ? url
                                         : "oci://" + url},
                 job, order);
  }

  job.spec.release = helm["releaseName"].string().empty() ? request_.object.name : helm["releaseName"].string();
  job.spec.ns = helm["namespace"].string().empty() ? destinationNamespace() : helm["namespace"].string();
  if (RE2::FullMatch(writtenText(helm["kubeVersion"]), R"(v?1\.\d+(\.\d+)?)"))
    order.kubeVersion = writtenText(helm["kubeVersion"]);
  for (const Node& api : helm["apiVersions"].items()) job.spec.apiVersions.emplace_back(api.text());
  const std::size_t earlier = result_.target.objects.size();
  renderOrder(request_, std::move(job), std::move(order), destinationNamespace(), result_);

  std::vector<Object>& objects = result_.target.objects;
  if (helm["skipCrds"].isTrue()) {
    objects.erase(std::remove_if(objects.begin() + static_cast<std::ptrdiff_t>(earlier), objects.end(),
                                 [](const Object& object) { return object.inCrdsFolder; }),
                  objects.end());
  }
}

}  // namespace preroll::targets::gitops
