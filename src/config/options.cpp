#include "config/options.h"

#include <algorithm>
#include <limits>

#include "diagnostics/catalogue.h"
#include "formats/names.h"
#include "support/failure.h"
#include "support/format.h"
#include "support/limits.h"
#include "support/text.h"

namespace preroll::config {
namespace {

using Text = std::string_view;

[[noreturn]] void refuse(Text value, Text expected) {
  throw Failure(fmt::format("{} is not {}", quote(value), expected));
}

template <typename Value>
Value expect(std::optional<Value> parsed, Text value, Text expected) {
  if (!parsed) refuse(value, expected);
  return *parsed;
}

/// An unset shell variable leaves an empty value, which must not stand for the working folder or for HEAD.
Text nonEmpty(Text value, Text expected) {
  if (value.empty()) refuse(value, expected);
  return value;
}

bool toggle(Text value) {
  const std::string word = lowercase(value);
  if (word == "true" || word == "yes" || word == "on") return true;
  if (word == "false" || word == "no" || word == "off") return false;
  refuse(value, "true or false");
}

std::int64_t count(Text value, std::int64_t limit = std::numeric_limits<std::int32_t>::max()) {
  const auto number = parseInteger(value);
  if (!number || *number < 0 || *number > limit)
    refuse(value, fmt::format("a whole number from 0 to the limit of {}", limit));
  return *number;
}

std::chrono::seconds duration(Text value) {
  return expect(plan::parseDuration(value), value, "a time such as 90s or 5m");
}

plan::Budget pods(Text value) {
  return expect(plan::parseBudget(value), value, "a count or a percentage, such as 3 or 75%");
}

report::Format formatOf(Text value) {
  return expect(report::formatNamed(value), value, "a format: text, json, sarif, junit, github, gitlab or markdown");
}

std::pair<std::string, Text> pair(Text value, Text expected) {
  const std::size_t equals = value.find('=');
  if (equals == 0 || equals == Text::npos) refuse(value, expected);
  return {std::string(value.substr(0, equals)), value.substr(equals + 1)};
}

void setVersion(Settings& settings, Text value) {
  settings.plan.server.version = api::Version::parse(value);
  settings.isVersionGiven = true;
  for (TargetOverrides& target : settings.overrides) target.version.reset();
  for (targets::TargetSpec& target : settings.load.targets) target.kubernetesVersion.clear();
}

/// Changes a setting that each target has for itself. A flag thereby overrides what the targets declare.
template <typename Change>
void setForAll(Settings& settings, const Change& change) {
  change(settings.load.common);
  std::ranges::for_each(settings.load.targets, change);
}

using Spec = targets::TargetSpec;

void addForAll(Settings& settings, std::vector<std::string> Spec::* list, Text value) {
  setForAll(settings, [&](Spec& spec) { (spec.*list).emplace_back(value); });
}

void setApplier(Settings& settings, Text value) {
  const ApplierName applier =
      expect(applierNamed(value), value, "an applier: kubectl, kubectl-server-side, helm3, helm4, flux or argocd");
  setForAll(settings, [&](Spec& spec) { spec.applier.name = applier; });
}

void setPodSecurity(Settings& settings, Text value) {
  const PodSecurityLevel level =
      expect(podSecurityLevelNamed(value), value, "a level: privileged, baseline or restricted");
  setForAll(settings, [&](Spec& spec) { spec.podSecurity = level; });
}

void setServerSide(Settings& settings, Text value) {
  const bool isOn = toggle(value);
  settings.plan.server.applyMode = isOn ? api::ApplyMode::serverSide : api::ApplyMode::clientSide;
  setForAll(settings, [&](Spec& spec) { spec.applier.serverSide = isOn; });
}

/// The value is not shown, since it may be a secret.
Text assignments(Text value) {
  if (value.find('=') == Text::npos || value.starts_with('='))
    throw Failure("it takes a key with its value, such as image.tag=1.5");
  return value;
}

void addApiVersions(Settings& settings, Text value) {
  for (const Text item : split(value, ',')) {
    if (!trimmed(item).empty()) addForAll(settings, &Spec::apiVersions, trimmed(item));
  }
}

template <typename Value>
void setGate(Settings& settings, std::optional<Value> plan::Gates::* gate, Value value) {
  settings.gates.*gate = value;
  for (TargetOverrides& target : settings.overrides) (target.gates.*gate).reset();
}

void setFeatureGates(Settings& settings, Text value) {
  for (const Text item : split(value, ',')) {
    if (trimmed(item).empty()) continue;
    const auto [name, state] = pair(trimmed(item), "a feature gate such as Name=true");
    if (api::findGate(name) == nullptr) refuse(name, "a feature gate of Kubernetes 1.29 to 1.36");
    settings.plan.server.gateOverrides[name] = toggle(state);
  }
}

void setRule(Settings& settings, Text value) {
  const auto [id, level] = pair(value, "a rule with its level, such as unpinned-image=off");
  const Rule* rule = findRule(id);
  if (rule == nullptr) throw Failure(unknownRuleMessage(id));
  std::optional<Severity> severity;
  for (const Severity candidate : {Severity::note, Severity::warning, Severity::error}) {
    if (level == name(candidate)) severity = candidate;
  }
  if (!severity && level != "off") refuse(level, "error, warning, note or off");
  settings.severities[rule->id] = severity;
  for (TargetOverrides& target : settings.overrides) target.severities[rule->id] = severity;
}

void setFailOn(Settings& settings, Text value) {
  if (value != "error" && value != "warning") refuse(value, "error or warning");
  settings.failOn = value == "error" ? Severity::error : Severity::warning;
}

void setColour(Settings& settings, Text value) {
  if (value != "auto" && value != "always" && value != "never") refuse(value, "auto, always or never");
  settings.colour = value == "auto" ? Colour::automatic : value == "always" ? Colour::always : Colour::never;
}

void addReportFile(Settings& settings, Text value) {
  constexpr Text expected = "a format and a file, such as sarif=preroll.sarif";
  const auto [format, path] = pair(value, expected);
  if (path.empty()) refuse(value, expected);
  for (const ReportFile& earlier : settings.reportFiles) {
    if (earlier.path == path && earlier.format != formatOf(format) && !path.starts_with("/dev/"))
      throw Failure(fmt::format("two reports would overwrite each other in {}", quote(path)));
  }
  settings.reportFiles.push_back({formatOf(format), std::string(path)});
}

void setVariable(Settings& settings, Text value) {
  const auto variable = pair(value, "a variable with its value, such as ENV=prod");
  setForAll(settings, [&](Spec& spec) { spec.variables[variable.first] = variable.second; });
}

void setSnapshotNamespace(Settings& settings, Text value) {
  if (!formats::dnsLabel.fits(value)) refuse(value, "a namespace's name");
  settings.load.common.ns = value;
}

void addSource(Settings& settings, Text value) {
  // A URL may have an equals sign in its query, and may hold a token, so it is not shown.
  const std::size_t equals = value.find('=', contains(value.substr(0, value.find('=')), "?") ? value.rfind('=') : 0);
  if (equals == 0 || equals == Text::npos || equals + 1 == value.size())
    throw Failure("it takes a URL with a folder, such as https://example.com/shop.git=../shop");
  settings.load.sources[targets::normalUrl(value.substr(0, equals))] = normalPath(value.substr(equals + 1));
}

// clang-format off
constexpr Option options[] = {
    {"from", "", Shape::value, forPlan, Group::oldSide, "PATH", "A file, a folder, or - for standard input",
     [](Settings& s, Text v) { s.from = nonEmpty(v, "a path"); }},
    {"base", "", Shape::value, forPlan, Group::oldSide, "REV", "The merge base of this git revision and HEAD",
     [](Settings& s, Text v) { s.base = nonEmpty(v, "a revision"); }},
    {"live", "", Shape::toggle, forPlan, Group::oldSide, "", "The cluster, read through kubectl",
     [](Settings& s, Text v) { s.live = toggle(v); }},
    {"context", "", Shape::value, forPlan, Group::oldSide, "NAME", "With --live, passed to kubectl",
     [](Settings& s, Text v) { s.kubectl.context = v; }},
    {"kubeconfig", "", Shape::value, forPlan, Group::oldSide, "PATH", "With --live, passed to kubectl",
     [](Settings& s, Text v) { s.kubectl.kubeconfig = v; }},
    {"undo", "", Shape::optionalValue, forPlan, Group::oldSide, "REVISION", "Plan a rollback to the revision before, or with --undo=N to revision N",
     [](Settings& s, Text v) { s.plan.undo = count(v); }},
    {"replicas", "replicas", Shape::value, forPlan, Group::cluster, "N", "Replicas to assume where a manifest does not decide them",
     [](Settings& s, Text v) { s.plan.replicas = count(v); }},
    {"nodes", "nodes", Shape::value, forAll, Group::cluster, "N", "Nodes in the cluster; 3 are assumed for a DaemonSet",
     [](Settings& s, Text v) { s.plan.nodes = count(v, limits::nodes); }},
    {"startup", "startup", Shape::value, forAll, Group::cluster, "TIME", "How long a pod takes to become ready; by default from its probes",
     [](Settings& s, Text v) { s.plan.startup = duration(v); }},
    {"min-available", "gates.minAvailable", Shape::value, forPlan, Group::gates, "PODS", "Fail if fewer stay available: 3, or 75% of replicas",
     [](Settings& s, Text v) { setGate(s, &plan::Gates::minAvailable, pods(v)); }},
    {"max-pods", "gates.maxPods", Shape::value, forPlan, Group::gates, "PODS", "Fail if more run at once: 12, or 150% of replicas",
     [](Settings& s, Text v) { setGate(s, &plan::Gates::maxPods, pods(v)); }},
    {"max-duration", "gates.maxDuration", Shape::value, forPlan, Group::gates, "TIME", "Fail if a rollout takes longer, such as 10m",
     [](Settings& s, Text v) { setGate(s, &plan::Gates::maxDuration, duration(v)); }},
    {"kubernetes-version", "kubernetesVersion", Shape::value, forAll, Group::cluster, "VERSION", "1.29 to 1.36 (the default), with or without a patch",
     setVersion},
    {"feature-gates", "featureGates", Shape::pairs, forAll, Group::cluster, "NAME=BOOL,...", "Gates that differ from the version's defaults",
     setFeatureGates},
    {"applier", "applier", Shape::value, forChecks, Group::cluster, "kubectl|kubectl-server-side|helm3|helm4|flux|argocd", "Who applies it; by default Helm for a chart, and else kubectl",
     setApplier},
    {"server-side", "serverSide", Shape::toggle, forAll, Group::cluster, "", "Have kubectl, Helm 4 or Argo CD apply server-side",
     setServerSide},
    {"namespace", "namespace", Shape::value, forChecks, Group::cluster, "NAME", "For objects that have none, and for a chart's release",
     [](Settings& s, Text v) { setForAll(s, [&](Spec& spec) { spec.ns = v; }); }},
    {"cluster", "cluster", Shape::list, forAll, Group::cluster, "PATH", "Objects that are in the cluster already; repeatable",
     [](Settings& s, Text v) { addForAll(s, &Spec::cluster, nonEmpty(v, "a path")); }},
    {"pod-security", "podSecurity", Shape::value, forChecks, Group::cluster, "privileged|baseline|restricted", "The level of a namespace that is not known to have one",
     setPodSecurity},
    {"values", "values", Shape::list, forChecks, Group::charts, "FILE", "A values file; repeatable",
     [](Settings& s, Text v) { addForAll(s, &Spec::values, nonEmpty(v, "a path")); }},
    {"set", "set", Shape::pairs, forChecks, Group::charts, "KEY=VALUE", "Values, as Helm takes them; repeatable",
     [](Settings& s, Text v) { addForAll(s, &Spec::set, assignments(v)); }},
    {"set-string", "setString", Shape::pairs, forChecks, Group::charts, "KEY=VALUE", "The same, but always strings",
     [](Settings& s, Text v) { addForAll(s, &Spec::setString, assignments(v)); }},
    {"release", "release", Shape::value, forChecks, Group::charts, "NAME", "The name of the release; by default that of the chart",
     [](Settings& s, Text v) { setForAll(s, [&](Spec& spec) { spec.release = v; }); }},
    {"api-versions", "apiVersions", Shape::list, forChecks, Group::charts, "LIST", "Further APIs for Capabilities, such as example.com/v1/Widget",
     addApiVersions},
    {"charts", "charts", Shape::list, forChecks, Group::charts, "DIR", "Where to find charts, packaged or not; repeatable",
     [](Settings& s, Text v) { s.load.charts.emplace_back(nonEmpty(v, "a path")); }},
    {"source", "sources", Shape::pairs, forChecks, Group::input, "URL=DIR", "Where another repository or a remote base lies; repeatable",
     addSource},
    {"schema", "schemas", Shape::list, forChecks, Group::input, "PATH", "CRDs, an OpenAPI document or a JSON Schema catalogue; repeatable",
     [](Settings& s, Text v) { s.schemas.emplace_back(nonEmpty(v, "a path")); }},
    {"exclude", "exclude", Shape::list, forChecks, Group::input, "GLOB", "Skip these paths; repeatable",
     [](Settings& s, Text v) { s.load.exclude.emplace_back(v); }},
    {"var", "variables", Shape::pairs, forChecks, Group::input, "NAME=VALUE", "The value of a Flux-style variable; repeatable",
     setVariable},
    {"allow-network", "allowNetwork", Shape::toggle, forChecks, Group::input, "", "Fetch the bases, repositories and charts that are not here",
     [](Settings& s, Text v) { s.load.allowNetwork = toggle(v); }},
    {"render-timeout", "renderTimeout", Shape::value, forChecks, Group::input, "TIME", "Time limit for one run of kustomize, helm or kubectl",
     [](Settings& s, Text v) { s.kubectl.timeout = s.load.renderTimeout = duration(v); }},
    {"rule", "rules", Shape::pairs, forAll, Group::findings, "ID=LEVEL", "Set a rule to error, warning, note or off; repeatable",
     setRule},
    {"fail-on", "failOn", Shape::value, forAll, Group::findings, "error|warning", "The lowest severity that gives exit status 1",
     setFailOn},
    {"only-new", "onlyNew", Shape::toggle, forPlan, Group::findings, "", "Report, and fail on, only what the change brings",
     [](Settings& s, Text v) { s.onlyNew = toggle(v); }},
    {"allow-empty", "allowEmpty", Shape::toggle, forChecks, Group::findings, "", "Finding no object is no error",
     [](Settings& s, Text v) { s.allowEmpty = toggle(v); }},
    {"format", "", Shape::value, forAll, Group::output, "text|json|sarif|junit|github|gitlab|markdown", "What to print",
     [](Settings& s, Text v) { s.format = formatOf(v); }},
    {"output", "", Shape::pairs, forAll, Group::output, "FORMAT=FILE", "Also write a report to a file; repeatable",
     addReportFile},
    {"summary", "summary", Shape::toggle, forChecks, Group::output, "", "A line for each change and finding, and no steps",
     [](Settings& s, Text v) { s.style.summary = toggle(v); }},
    {"all-steps", "", Shape::toggle, forModel, Group::output, "", "Do not fold long rollouts",
     [](Settings& s, Text v) { s.style.allSteps = toggle(v); }},
    {"verbose", "", Shape::toggle, forAll, Group::output, "", "Also list old findings, and each skipped file with why",
     [](Settings& s, Text v) { s.style.verbose = toggle(v); }},
    {"color", "", Shape::value, forAll, Group::output, "auto|always|never", "By default only on a terminal, unless NO_COLOR is set",
     setColour},
    {"jobs", "", Shape::value, forAll, Group::general, "N", "Threads to use; by default one a core",
     [](Settings& s, Text v) { s.jobs = static_cast<unsigned>(count(v, 1024)); }},
    {"config", "", Shape::value, forAll, Group::general, "PATH", "The configuration; by default the nearest .preroll.yaml",
     [](Settings& /*settings*/, Text v) { nonEmpty(v, "a path"); }},  // read before the other flags are applied
    // `snapshot` reads no configuration.
    {"context", "", Shape::value, forSnapshot, Group::cluster, "NAME", "Passed to kubectl",
     [](Settings& s, Text v) { s.kubectl.context = v; }},
    {"kubeconfig", "", Shape::value, forSnapshot, Group::cluster, "PATH", "Passed to kubectl",
     [](Settings& s, Text v) { s.kubectl.kubeconfig = v; }},
    {"namespace", "", Shape::value, forSnapshot, Group::cluster, "NAME", "Read only this namespace, and what belongs to none",
     setSnapshotNamespace},
    {"render-timeout", "", Shape::value, forSnapshot, Group::general, "TIME", "Time limit for one run of kubectl",
     [](Settings& s, Text v) { s.kubectl.timeout = duration(v); }},
};
// clang-format on

}  // namespace

std::span<const Option> allOptions() { return options; }

std::string_view Option::shortFlag() const { return flag == "namespace" ? "-n" : flag == "values" ? "-f" : ""; }

const Option* findOption(std::string_view flag) {
  const Option* found = std::ranges::find(options, flag, &Option::flag);
  return found != std::end(options) ? found : nullptr;
}

}  // namespace preroll::config
