#include "scenario/scenario.h"

#include <algorithm>
#include <array>
#include <utility>

#include "manifest/identity.h"
#include "plan/options.h"
#include "plan/spec.h"
#include "support/failure.h"
#include "support/format.h"
#include "support/limits.h"
#include "support/text.h"

namespace preroll::scenario {
namespace {

/// In the order of Verb.
constexpr std::array<std::string_view, 13> verbNames{"apply",    "ready",     "setImage", "scale", "pause",
                                                     "resume",   "restart",   "undo",     "wait",  "deletePod",
                                                     "breakPod", "orphanPod", "adoptPod"};
constexpr std::array<std::string_view, 3> topKeys{"nodes", "brokenImages", "steps"};

std::string choices(std::string_view word, std::span<const std::string_view> names) {
  if (const auto meant = closest(word, names)) return fmt::format("did you mean {}?", *meant);
  return "use " + listed(std::vector<std::string>(names.begin(), names.end()), "or");
}

class ScenarioReader {
 public:
  ScenarioReader(const std::string& path, std::string (*read)(const std::string&), Diagnostics& diagnostics)
      : path_(path), read_(read), diagnostics_(diagnostics), firstFinding_(diagnostics.size()) {}

  std::optional<Scenario> run() {
    scenario_.file = parseDocuments(path_ == "-" ? "<stdin>" : path_, read_(path_));
    append(diagnostics_, std::exchange(scenario_.file.diagnostics, {}));
    if (errors() > 0) return std::nullopt;
    const std::vector<const Node*>& documents = scenario_.file.documents;
    if (documents.size() != 1 || !documents.front()->isMap() || documents.front()->find("steps") == nullptr) {
      fail(documents.empty() ? Node() : *documents.back(), "a scenario is one document: a map with a list of steps",
           "start it with `steps:` and `- apply: FILE`; to check a manifest, use preroll lint or preroll plan");
      return std::nullopt;
    }
    for (const Node& member : documents.front()->children()) readSetting(member);
    return errors() > 0 ? std::nullopt : std::optional(std::move(scenario_));
  }

 private:
  std::ptrdiff_t errors() const {
    return std::ranges::count(std::span(diagnostics_).subspan(firstFinding_), Severity::error, &Diagnostic::severity);
  }

  void fail(const Node& node, std::string message, std::string help, RuleId rule = RuleId::invalidScenario) {
    if (diagnostics_.size() - firstFinding_ >= limits::findingsPerObject && errors() > 0) return;
    diagnostics_.push_back(diagnose(rule, scenario_.locate(node), std::move(message), std::move(help)));
  }

  std::optional<Count> count(const Node& node, std::string_view what, Count most = plan::largestCount) {
    const auto value = node.integer();
    if (value && *value >= 0 && *value <= most) return value;
    fail(node, fmt::format("{} must be a whole number from 0 to {}", what, most),
         value ? "use a number in that range" : "write digits, without quotes");
    return std::nullopt;
  }

  void readSetting(const Node& member) {
    if (member.key() == "nodes") {
      scenario_.nodes = count(member, "nodes", plan::maxListedPods);
    } else if (member.key() == "brokenImages") {
      if (!member.isNull() && !(member.isList() && std::ranges::all_of(member.children(), &Node::isString))) {
        fail(member, "brokenImages must be a list of images", "write brokenImages: [app:broken]");
      }
      for (const Node& image : member.children()) scenario_.brokenImages.push_back(image.text());
    } else if (member.key() != "steps") {
      fail(Node().withKey(member.key(), member.keyPosition()),
           fmt::format("a scenario has no setting {}", quote(member.key())), choices(member.key(), topKeys));
    } else if (!member.isList() || member.children().empty()) {
      fail(member, "steps must be a list of at least one step", "start with `- apply: FILE`");
    } else if (member.children().size() > limits::scenarioSteps) {
      fail(member, fmt::format("a scenario may have at most {} steps", limits::scenarioSteps), "split it",
           RuleId::inputLimit);
    } else {
      for (const Node& step : member.children()) readStep(step, &step == member.children().data());
    }
  }

  void readStep(const Node& step, bool isFirst) {
    if (!step.isString() && !(step.isMap() && step.children().size() == 1)) {
      fail(step, "a step is one word, or one word with its value", "give each step a `- ` of its own");
      return;
    }
    const Node& written = step.isMap() ? step.children().front() : step;
    const std::string_view word = step.isMap() ? written.key() : step.text();
    const auto* const name = std::ranges::find(verbNames, word);
    if (name == verbNames.end()) {
      fail(step, fmt::format("there is no step {}", quote(word)), choices(word, verbNames));
      return;
    }
    Command command;
    command.verb = static_cast<Verb>(name - verbNames.begin());
    command.written = &written;
    command.title = word;
    if (isFirst && command.verb != Verb::apply)
      fail(step, "the first step must create the workload", "start with `- apply: FILE`");
    // A bare word has a null value, at the word's place.
    const Node value = step.isMap() ? written : Node::scalar(Type::null, "null", step.position());
    if (value.isScalar() && !value.isNull()) command.title.append(" ").append(value.text());
    readValue(value, command);
    scenario_.commands.push_back(std::move(command));
  }

  void readValue(const Node& value, Command& command) {
    switch (command.verb) {
      case Verb::apply:
        return readManifest(value.isMap() ? *command.written : value, command);
      case Verb::ready:
        if (value.text() != "all") command.number = count(value, "ready, unless it is all,");
        return;
      case Verb::setImage:
        return readImage(value, command);
      case Verb::scale:
        command.number = count(value, "scale", plan::maxListedPods);
        return;
      case Verb::undo:
        command.number = value.isNull() ? 0 : count(value, "the revision");
        return;
      case Verb::wait:
        if (const auto time = plan::parseDuration(value.text())) command.number = time->count();
        if (!command.number) fail(value, "wait needs a time", "write it as 90s or 10m");
        return;
      case Verb::deletePod:
      case Verb::breakPod:
      case Verb::orphanPod:
        return readPod(value, command);
      case Verb::adoptPod:  // Always the pod that was orphaned last, however it is described.
        return;
      case Verb::pause:
      case Verb::resume:
      case Verb::restart:
        if (!value.isNull() && !Field(value).isTrue() && !(value.isMap() && value.children().empty())) {
          fail(value, "this step takes no value", "write the word alone");
        }
    }
  }

  void readImage(const Node& value, Command& command) {
    const std::string_view text = value.text();
    const std::size_t sign = text.find('=');
    if (sign == std::string_view::npos || sign == 0 || sign + 1 == text.size()) {
      fail(value, "setImage needs a container and an image", "write setImage: CONTAINER=IMAGE");
      return;
    }
    command.container = text.substr(0, sign);
    command.image = text.substr(sign + 1);
  }

  void readPod(const Node& value, Command& command) {
    const Node* which = value.isMap() && value.children().size() == 1 ? value.children().data() : nullptr;
    if (which == nullptr || (which->key() != "ordinal" && which->key() != "revision")) {
      fail(value, "this step needs a pod", "write {revision: N}, or {ordinal: N} for a StatefulSet");
      return;
    }
    command.byOrdinal = which->key() == "ordinal";
    command.number = count(*which, which->key());
    command.title += fmt::format(" {} {}", which->key(), which->text());
  }

  Manifest& manifestAt(const Node& value) {
    const std::size_t slash = path_.rfind('/');
    std::string path(value.text());
    if (!path.starts_with('/') && slash != std::string::npos) path.insert(0, path_, 0, slash + 1);
    if (path == "-") path = "./-";
    if (const auto known = scenario_.applied.find(path); known != scenario_.applied.end()) return known->second;
    try {
      return scenario_.applied[path] = parseManifest(path, read_(path));
    } catch (const Failure& failure) {
      throw Failure(fmt::format("{}:{}: {}", path_, value.position().line, failure.what()));
    }
  }

  void readManifest(const Node& value, Command& command) {
    if (!value.isMap() && (!value.isString() || value.text().empty())) {
      fail(value, "apply needs a path or a manifest", "write apply: FILE");
      return;
    }
    Manifest& manifest = value.isMap() ? scenario_.file : manifestAt(value);
    if (value.isMap()) {
      manifest.objects.clear();
      collectObjects(value, manifest);
    }
    const std::ptrdiff_t known = errors();
    append(diagnostics_, std::exchange(manifest.diagnostics, {}));
    if (errors() > known || manifest.broken) return;

    std::vector<Object> workloads;
    for (const Object& object : manifest.objects) {
      const bool same = !workload_ || Identity::of(object) == Identity::of(*workload_);
      if (object.isWorkload() && same) workloads.push_back(object);
    }
    if (workloads.size() != 1) {
      const std::string wanted =
          workload_ ? workload_->objectName().text() : "Deployment, StatefulSet, DaemonSet or ReplicaSet";
      fail(value, fmt::format("this must hold exactly one {}", wanted), "a scenario is about one workload");
      return;
    }
    workload_ = command.manifest = workloads.front();
    command.neighbours = manifest.objects;
    if (plan::countOf(command.manifest["spec"]["replicas"]) > plan::maxListedPods) {
      fail(value, fmt::format("a scenario may have at most {} replicas", plan::maxListedPods),
           "preroll plan gives the bounds at any size", RuleId::inputLimit);
    }
  }

  const std::string& path_;
  std::string (*read_)(const std::string&);
  Diagnostics& diagnostics_;
  std::size_t firstFinding_;
  Scenario scenario_;
  std::optional<Object> workload_;
};

}  // namespace

Location Scenario::locate(const Node& node) const {
  const bool atKey = node.keyPosition().line != 0 && (!node.isScalar() || node.isNull());
  return file.source->locate(atKey ? node.keyPosition() : node.position());
}

std::optional<Scenario> readScenario(const std::string& path, std::string (*read)(const std::string& path),
                                     Diagnostics& diagnostics) {
  return ScenarioReader(path, read, diagnostics).run();
}

}  // namespace preroll::scenario
