// A HelmRelease: a chart from a source, with values from the object and from ConfigMaps and Secrets.

#include <algorithm>

#include "api/config_data.h"
#include "manifest/findings.h"
#include "manifest/unknown_value.h"
#include "support/format.h"
#include "support/text.h"
#include "targets/gitops/contents.h"
#include "targets/gitops/flux/post_render.h"
#include "targets/gitops/flux/sources.h"
#include "targets/render/helm/evaluate.h"
#include "targets/render/substitute.h"

namespace preroll::targets::gitops {
namespace {

HelmAction helmActionOf(const Field& settings, CrdPolicy usual) {
  const std::string_view crds = settings["crds"].string(settings["skipCRDs"].isTrue() ? "Skip" : "");
  const Field serverSide = settings["serverSideApply"];
  const bool isNamed = isAmong(serverSide.string(), {"enabled", "disabled"});
  return {.crds = crds == "Skip"            ? CrdPolicy::skip
                  : crds == "Create"        ? CrdPolicy::create
                  : crds == "CreateReplace" ? CrdPolicy::createReplace
                                            : usual,
          .runsHooks = !settings["disableHooks"].isTrue(),
          .takesOwnership = !settings["disableTakeOwnership"].isTrue(),
          .serverSide = isNamed ? serverSide.string() == "enabled" : serverSide.boolean()};
}

std::optional<Remediation> remediationOf(const Field& spec) {
  using Strategy = Remediation::Strategy;
  const Field upgrade = spec["upgrade"];
  if (upgrade["disableWait"].isTrue()) return std::nullopt;
  const Field settings = upgrade["remediation"];
  Remediation remediation{.timeout = std::string(upgrade["timeout"].string(spec["timeout"].string("5m"))),
                          .retries = settings["retries"].integer(0)};
  remediation.remediatesLastFailure = settings["remediateLastFailure"].boolean().value_or(remediation.retries > 0);
  if (upgrade["strategy"]["name"].string() == "RetryOnFailure") {
    remediation.strategy = Strategy::retry;
  } else if (remediation.retries != 0 || remediation.remediatesLastFailure) {
    remediation.strategy = settings["strategy"].string() == "uninstall" ? Strategy::uninstall : Strategy::rollback;
  }
  return remediation;
}

std::string releaseNameOf(const Request& request) {
  const Field spec = request.specOfObject();
  const std::string_view target = spec["targetNamespace"].string();
  std::string name(known(spec["releaseName"]));
  if (name.empty())
    name = (target.empty() ? "" : std::string(known(spec["targetNamespace"])) + '-') +
           std::string(known(request.object["metadata"]["name"]));
  constexpr std::size_t longest = 53;
  if (name.size() <= longest) return name;
  const Manifest answer = parseDocuments(
      "", evaluateWithHelm("sum: {{ sha256sum .Values.name | quote }}", "name: " + jsonString(name), request.options));
  return name.substr(0, 40) + '-' + std::string(firstDocument(answer)["sum"].string().substr(0, 12));
}

void addTellingStrings(const Node& node, std::vector<std::string>& secrets) {
  constexpr std::size_t shortest = 8;
  if (node.text().size() >= shortest) secrets.emplace_back(node.text());
  for (const Node& child : node.children()) addTellingStrings(child, secrets);
}

class ReleaseOrder {
 public:
  ReleaseOrder(const Request& request, Followed& result)
      : request_(request),
        result_(result),
        spec_(request.specOfObject()),
        job_(chartJobFor(request, ApplierName::flux)) {}

  void run() {
    const std::string_view ns = spec_["targetNamespace"].string(request_.ns());
    for (const Field reference : spec_["valuesFrom"].items()) addValuesFrom(reference);
    if (const Field values = spec_["values"])
      addValues(toJson(*values.node()), originIn(request_.object, values), order_);
    for (const char* key : {"values", "postRenderers", "releaseName", "targetNamespace", "storageNamespace"})
      result_.addInput(key, request_.object, spec_[key]);
    // The chart is looked for first, so that it is not judged with its defaults alone.
    try {
      findChart();
    } catch (const Unavailable&) {
      if (lackingKey_.empty()) throw;
    }
    if (!lackingKey_.empty()) throw Failure(lackingKey_);

    job_.spec.release = releaseNameOf(request_);
    job_.spec.ns = known(spec_["targetNamespace"], ns);
    if (spec_["install"]["createNamespace"].isTrue()) result_.delivery.createdNamespace = job_.spec.ns;
    const auto chart = chartAt(order_.checkout.tree, job_.spec.path);
    const bool minds = chart && spec_["upgrade"]["chartNameChangeStrategy"].string() != "InPlaceUpdate";
    order_.storage = spec_["storageNamespace"].string(request_.ns());
    result_.delivery.installation =
        fmt::format("{} {} {} {}", job_.spec.release, ns, order_.storage, minds ? chart->name : "");
    order_.skipsSchema =
        spec_["upgrade"]["disableSchemaValidation"].isTrue() || spec_["install"]["disableSchemaValidation"].isTrue();
    order_.postRender = [&](Manifest rendered) { return postRender(std::move(rendered), request_); };
    for (const char* key : {"postRenderers", "commonMetadata"})
      order_.postRenderDigest += spec_[key] ? hashOfValue(*spec_[key].node()) : 0;

    const bool hasUnknownValues =
        result_.delivery.isApproximate ||
        std::ranges::any_of(order_.values, [](const GivenValues& values) { return hasVariable(values.text); });
    try {
      renderOrder(request_, job_, order_, ns, result_);
    } catch (const Unavailable&) {
      throw;
    } catch (const Failure& failure) {
      if (!hasUnknownValues) throw;
      throw Unavailable(
          std::string("it does not render without the values that only the cluster has: ") + failure.what(),
          "give them with --cluster or --var");
    }
    if (chart && followsRevisions_) warnOfVersionInPods(*chart);
  }

 private:
  /// Under the strategy Revision, Flux adds the commit to the chart's version.
  void warnOfVersionInPods(const ChartCopy& chart) {
    const std::string label = chart.name + '-' + chart.version;
    for (const Object& object : result_.target.objects) {
      const std::span<const Node> labels = object["spec"]["template"]["metadata"]["labels"].members();
      const auto found = std::ranges::find(labels, label, &Node::text);
      if (!isAmong(object.kind, {"Deployment", "StatefulSet", "DaemonSet"}) || found == labels.end()) continue;
      Findings(object, result_.diagnostics)
          .report(
              RuleId::rollsEveryUpgrade, *found,
              "Flux adds the commit to the chart's version, which this label holds, so every commit replaces the pods",
              "take the label off the pods, or set reconcileStrategy: ChartVersion");
    }
  }

  void addUnknownValues(const Field& reference, Input input, std::string_view why) {
    std::string key = fmt::format("values {}", result_.delivery.unknowns.size());
    result_.inputs.push_back(input);
    result_.delivery.unknowns.push_back({Unknown::Reach::value,
                                         std::move(key),
                                         fmt::format("it takes values from {}, which {}", input.label, why),
                                         "give the object with --cluster",
                                         {std::move(input)}});
    if (const std::string_view path = reference["targetPath"].string(); !path.empty()) {
      // A chart may insist on some value there.
      job_.spec.setString.push_back(std::string(path) + "=${UNKNOWN}");
    }
    result_.delivery.isApproximate = true;
  }

  void addValuesFrom(const Field& reference) {
    const std::string_view kind = reference["kind"].string();
    const std::string label = fmt::format("{} {}/{}", kind, request_.ns(), reference["name"].string());
    const Object* config = request_.root.inventory.find(kind, request_.ns(), reference["name"].string());
    if (config == nullptr)
      return addUnknownValues(reference, {label, hashOfValue(*reference.node()), request_.object, reference},
                              "only the cluster has");

    const std::string_view key = reference["valuesKey"].string("values.yaml");
    const auto contents = api::contentsOf(*config);
    const auto found = contents.find(key);
    if (found == contents.end()) {
      if (!reference["optional"].isTrue()) lackingKey_ = fmt::format("{} has no key {}", label, quote(key));
      return;
    }
    const std::string& text = found->second;
    const Field field = (*config)["stringData"][key] ? (*config)["stringData"][key] : (*config)["data"][key];
    if (isEncryptedText(text))
      return addUnknownValues(reference, {label, std::hash<std::string>()(text), *config, field}, "is encrypted");

    const std::string_view path = reference["targetPath"].string();
    Origin origin =
        path.empty() ? originInText(*config, field, text, request_.root.here.tree) : originIn(*config, field);
    const std::size_t digest = path.empty() && origin.root != nullptr
                                   ? hashOfValue(*origin.root)
                                   : std::hash<std::string>()(text + std::string(path));
    result_.inputs.push_back({fmt::format("valuesFrom {}", result_.inputs.size()), digest, *config, field});
    if (kind == "Secret" || config->usesSecret) {
      result_.usesSecret = true;
      if (!path.empty()) result_.secrets.push_back(text);
      if (path.empty() && origin.root != nullptr) addTellingStrings(*origin.root, result_.secrets);
    }
    if (path.empty()) return addValues(text, std::move(origin), order_);

    order_.origins.insert(order_.origins.begin(), std::move(origin));
    const bool isQuoted = text.size() > 1 && text.front() == text.back() && unquoted(text) != text;
    auto& list = reference["literal"].isTrue() ? order_.setLiteral : isQuoted ? job_.spec.setString : job_.spec.set;
    list.push_back(
        fmt::format("{}={}", path, isQuoted && &list != &order_.setLiteral ? unquoted(text) : std::string_view(text)));
  }

  void findChart() {
    const Field reference = spec_["chartRef"];
    if (!reference) return findChartOf(spec_["chart"]["spec"], request_.object);
    const Object* source = findSource(reference, request_.object, request_.root);
    if (source != nullptr && source->kind == "HelmChart") return findChartOf((*source)["spec"], *source);
    if (source == nullptr || source->kind != "OCIRepository") {
      const Checkout checkout = artifactOf(reference, request_.object, "Chart.yaml", request_, result_).checkout;
      const std::vector<ChartCopy> below = chartsIn(checkout.tree, checkout.top);
      const bool isAtTop = below.empty() || exists(checkout.tree.onDisk(joinPath(checkout.top, "Chart.yaml")));
      return findInCheckout(checkout, isAtTop ? checkout.top : below.front().folder, job_, order_, result_);
    }
    const Field settings = (*source)["spec"];
    const Field ref = settings["ref"];
    for (const char* key : {"ref", "url"}) result_.addInput(key, *source, settings[key]);
    const std::string url =
        normalPath(known(settings["url"]).substr(std::min<std::size_t>(6, settings["url"].string().size())));
    // A tag cannot hold a plus, so Helm writes an underscore for it.
    std::string version(known(ref["semver"], known(ref["tag"], ref["digest"] ? "by its digest" : "latest")));
    if (!ref["semver"]) std::ranges::replace(version, '_', '+');
    findPackaged(request_,
                 {std::string(baseNameOf(url)), version == "latest" ? "" : version.substr(0, version.find('@')),
                  "oci://" + std::string(parentOf(url))},
                 job_, order_);
    if (ref["digest"]) {
      result_.delivery.unknowns.push_back({Unknown::Reach::value,
                                           "digest of " + version,
                                           "its chart was found by its version, and not by its digest",
                                           "",
                                           {{"digest", hashOfValue(*ref["digest"].node()), *source, ref["digest"]}}});
    }
  }

  /// From the spec of a HelmChart, or from the template of one.
  void findChartOf(const Field& chart, const Object& holder) {
    const Field reference = chart["sourceRef"];
    for (const char* key : {"chart", "version", "valuesFiles"}) result_.addInput(key, holder, chart[key]);
    const std::string name(known(chart["chart"]));
    if (name.empty()) throw Unavailable("it names no chart", "give it a chart or a chartRef");
    const bool mayLackFiles = chart["ignoreMissingValuesFiles"].isTrue();
    ChartOrder files;
    if (reference["kind"].string("HelmRepository") == "HelmRepository") {
      const Object* source = findSource(reference, holder, request_.root);
      if (source != nullptr) result_.addInput("url", *source, (*source)["spec"]["url"]);
      const std::string version = chart["version"] ? chart["version"].node()->canonicalText() : "";
      known(chart["version"]);
      findPackaged(request_,
                   {name, version == "*" ? "" : version,
                    source != nullptr ? std::string((*source)["spec"]["url"].string()) : ""},
                   job_, order_);
      for (const Node& file : chart["valuesFiles"].items())
        files.values.push_back({"", std::string(file.text()), mayLackFiles});
    } else {
      const Checkout checkout = chartSourceFor(chart, holder, name);
      findInCheckout(checkout, pathInArtifact(checkout, name), job_, order_, result_);
      for (const Node& file : chart["valuesFiles"].items()) {
        const std::string path = pathInArtifact(checkout, file.text());
        checkout.tree.require(path);
        if (!mayLackFiles || exists(checkout.tree.onDisk(path))) addValuesFile(checkout, path, files, result_);
      }
    }
    order_.dropsDefaults = !files.values.empty();
    order_.values.insert(order_.values.begin(), files.values.begin(), files.values.end());
    order_.origins.insert(order_.origins.end(), files.origins.begin(), files.origins.end());
  }

  /// Unless it is told to follow every revision, Flux packages a chart from git again only for a new version.
  Checkout chartSourceFor(const Field& chart, const Object& holder, const std::string& name) {
    Checkout checkout = artifactOf(chart["sourceRef"], holder, name, request_, result_).checkout;
    const std::string path = pathInArtifact(checkout, name);
    result_.noteChart(checkout, path);
    const auto copy = chartAt(checkout.tree, path);
    const bool takesEachRevision = chart["reconcileStrategy"].string() == "Revision";
    followsRevisions_ = takesEachRevision && !checkout.isPinned;
    if (!copy || takesEachRevision) return checkout;

    RenderJob contents{.spec = {.path = path}};
    for (const Node& file : chart["valuesFiles"].items())
      contents.spec.values.push_back(pathInArtifact(checkout, file.text()));
    const BuiltChart& now = result_.chart.emplace(
        BuiltChart{checkout, copy->version, hashOfValue(*chart.node()), digestOfInputs(contents, checkout.tree)});
    const BuiltChart* then = request_.formerChart;
    if (then == nullptr || then->version != now.version || then->settings != now.settings ||
        then->contents == now.contents)
      return checkout;

    Findings(holder, result_.diagnostics)
        .report(RuleId::ignoredChange, chart["chart"],
                fmt::format("the chart has changed and its version is still {}, so Flux goes on with the old one",
                            now.version),
                "raise the version in its Chart.yaml, or set reconcileStrategy: Revision");
    return then->checkout;
  }

  const Request& request_;
  Followed& result_;
  const Field spec_;
  RenderJob job_;
  ChartOrder order_;
  bool followsRevisions_ = false;  ///< Every commit to a branch makes a new chart.
  std::string lackingKey_;         ///< Why a ConfigMap or Secret cannot give its values.
};

}  // namespace

void followHelmRelease(const Request& request, Followed& result) {
  const Field spec = request.specOfObject();
  Delivery& delivery = result.delivery;
  delivery.prunes = true;
  delivery.isSuspended = spec["suspend"].isTrue();
  delivery.cascades = !delivery.isSuspended;
  delivery.forces = spec["upgrade"]["force"].isTrue();
  delivery.install = helmActionOf(spec["install"], CrdPolicy::create);
  delivery.upgrade = helmActionOf(spec["upgrade"], CrdPolicy::skip);
  delivery.remediation = remediationOf(spec);
  result.target.applier = {ApplierName::flux, request.spec.applier.serverSide};
  ReleaseOrder(request, result).run();
}

}  // namespace preroll::targets::gitops
