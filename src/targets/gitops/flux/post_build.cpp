#include "targets/gitops/flux/post_build.h"

#include <re2/re2.h>

#include <algorithm>

#include "api/config_data.h"
#include "manifest/findings.h"
#include "manifest/reader/passage.h"
#include "manifest/unknown_value.h"
#include "support/format.h"
#include "support/text.h"
#include "targets/gitops/flux/envsubst.h"
#include "targets/gitops/flux/sources.h"
#include "targets/render/substitute.h"

namespace preroll::targets::gitops {
namespace {

const Node* scalarHolding(const Node& node, std::string_view part) {
  if (contains(node.text(), part)) return &node;
  for (const Node& child : node.children()) {
    if (const Node* found = scalarHolding(child, part)) return found;
  }
  return nullptr;
}

void refuseObject(const Object& object, std::string_view at, std::string message, const char* help, Followed& result) {
  const Node* holder = scalarHolding(*object.root, at);
  Findings(object, result.diagnostics)
      .report(RuleId::badSubstitution, holder != nullptr ? Field(*holder) : object["metadata"]["name"],
              std::move(message), help);
}

}  // namespace

PostBuild::PostBuild(const Request& request, const Manifest& built) : request_(request), built_(built) {
  const Field settings = request.specOfObject()["postBuild"];
  for (const Field reference : settings["substituteFrom"].items()) addSource(reference);
  for (const Node& variable : settings["substitute"].members()) {
    addKey(request.object, variable.key(), std::string(variable.text()));
    places_[std::string(variable.key())] = {.object = request.object, .field = variable};
  }
}

void PostBuild::addSource(const Field& reference) {
  const std::string_view kind = reference["kind"].string();
  const std::string_view name = reference["name"].string();
  const auto own = std::ranges::find_if(built_.objects, [&](const Object& object) {
    return object.is("", kind) && object.name == name && object.effectiveNamespace() == request_.ns();
  });
  const Object* config = own != built_.objects.end() ? &*own : request_.root.inventory.find(kind, request_.ns(), name);
  if (config == nullptr) {
    const std::string label = fmt::format("{} {}/{}", kind, request_.ns(), name);
    missingSources_.push_back({label, 0, request_.object, reference["name"]});
    return;
  }
  for (auto& [key, value] : api::contentsOf(*config)) {
    addKey(*config, key, std::move(value));
    if (kind == "ConfigMap" && (*config)["data"][key])
      places_[std::string(key)] = {.object = *config, .field = (*config)["data"][key]};
  }
}

void PostBuild::addKey(const Object& config, std::string_view key, std::string value) {
  const std::string name(key);
  if (!RE2::FullMatch(name, "[A-Za-z_]\\w*"))
    throw Failure(fmt::format("{} gives a variable whose name is not made of letters, digits and underscores",
                              config.objectName().text()));
  values_.erase(name);
  secret_.erase(name);
  places_.erase(name);
  encrypted_.erase(name);
  if (isEncryptedText(value)) {
    encrypted_[name] = {
        {config.objectName().text(), std::hash<std::string>()(value), config, config["metadata"]["name"]}};
    return;
  }
  std::erase(value, '\n');
  values_[name] = std::move(value);
  if (config.kind == "Secret" || config.usesSecret) secret_.insert(name);
}

std::optional<std::string> PostBuild::lookUp(std::string_view name, bool hasDefault, const Object& user,
                                             Followed& result) {
  if (const auto found = values_.find(name); found != values_.end()) {
    if (secret_.contains(name)) result.secrets.push_back(found->second);
    tookSecret_ = tookSecret_ || secret_.contains(name);
    return found->second;
  }
  if (const auto given = request_.spec.variables.find(name); given != request_.spec.variables.end())
    return given->second;

  const auto encrypted = encrypted_.find(name);
  const auto inherited = request_.inherited.find(name);
  const std::vector<Input>& from = encrypted != encrypted_.end()           ? encrypted->second
                                   : inherited != request_.inherited.end() ? inherited->second
                                                                           : missingSources_;
  if (from.empty()) {
    if (!hasDefault) unset_.emplace(name);
    return "";
  }
  result.unknownVariables.emplace(name, from);
  const std::string key = "variable " + std::string(name);
  const bool matters = bearsOnPods(user.kind) || definerOf(user) || api::isConfig(user);
  if (matters && std::ranges::count(result.delivery.unknowns, key, &Unknown::key) == 0) {
    const bool isEncrypted = from.back().digest != 0;
    result.delivery.unknowns.push_back({Unknown::Reach::value, key,
                                        fmt::format("it takes variables from {}, which {}", from.back().label,
                                                    isEncrypted ? "is encrypted" : "only the cluster has"),
                                        "give their values with --var NAME=VALUE, or the object with --cluster", from});
  }
  return std::nullopt;
}

std::string PostBuild::fill(std::string_view text, const Object& object, Followed& result) {
  constexpr const char* escape =
      "write $${ to keep it as text, or annotate the object with kustomize.toolkit.fluxcd.io/substitute: disabled";
  try {
    std::string filled = envsubst(
        text, [&](std::string_view name, bool hasDefault) { return lookUp(name, hasDefault, object, result); });
    const auto faultIn = [&] { return parseDocuments("", filled).broken ? "broken" : ""; };
    if (filled == text || request_.options.renders->outputOf("parse " + filled, faultIn).empty()) return filled;
    refuseObject(object, "${", "with its variables filled in, this object is no YAML, so Flux cannot build it",
                 "Flux drops the quotes around a variable; put them into its value, or use ${quote}", result);
  } catch (const BadSubstitution& fault) {
    std::erase_if(unset_, [&](const std::string& name) { return fault.expression.starts_with("${" + name); });
    refuseObject(object, fault.expression,
                 fmt::format("Flux takes {} for a variable, and cannot read it", quote(fault.expression)), escape,
                 result);
  }
  return std::string(text);
}

std::optional<std::string> PostBuild::apply(Followed& result) {
  const Field settings = request_.specOfObject()["postBuild"];
  const bool hasVariables = !values_.empty() || !encrypted_.empty() || !missingSources_.empty();
  if ((!hasVariables && settings["substituteStrategy"].string() != "Always") || !contains(built_.source->text(), "$"))
    return std::nullopt;

  std::string output;
  std::uint32_t line = 1;
  auto object = built_.objects.begin();
  for (const Passage& passage : splitPassages(built_.source->text(), 1)) {
    while (object != built_.objects.end() && object->root->position().line < passage.firstLine) ++object;
    const bool isLeftAlone = object == built_.objects.end() || refusesSubstitution(*object->root);
    tookSecret_ = false;
    const std::string text =
        (isLeftAlone ? std::string(passage.text) : fill(passage.text, *object, result)) + "\n---\n";
    const std::uint32_t next = line + static_cast<std::uint32_t>(std::ranges::count(text, '\n'));
    if (tookSecret_) secretLines_.push_back({line, next - 1});
    output += text;
    line = next;
  }
  if (!unset_.empty()) {
    Findings(request_.object, result.diagnostics)
        .report(RuleId::unknownValue, settings,
                fmt::format("nothing gives a value for {}, so Flux leaves that text out, or fails if it substitutes "
                            "strictly",
                            listed(std::vector(unset_.begin(), unset_.end()))),
                "give a value or a default, or write $${ to keep the text");
  }
  return output;
}

void PostBuild::markSecrets(Manifest& substituted) const {
  for (Object& object : substituted.objects) {
    const std::uint32_t line = object.root->position().line;
    const auto range = std::ranges::lower_bound(secretLines_, line, {}, &LineRange::last);
    object.usesSecret = range != secretLines_.end() && range->first <= line;
  }
}

}  // namespace preroll::targets::gitops
