#include "config/configuration.h"

#include <yaml-cpp/yaml.h>

#include <algorithm>
#include <filesystem>
#include <functional>

#include "config/options.h"
#include "manifest/reader.h"
#include "support/failure.h"
#include "support/format.h"
#include "support/limits.h"
#include "support/text.h"
#include "system/files.h"

namespace preroll::config {
namespace {

namespace fs = std::filesystem;

class ConfigurationReader {
 public:
  explicit ConfigurationReader(std::string path) : path_(std::move(path)), folder_(fs::path(path_).parent_path()) {}

  Settings read(const YAML::Node& root) {
    Settings settings;
    settings.load.root = resolve(".");
    YAML::Node targets;
    forEachMember(root, topLevelKeys(), [&](const std::string& key, const YAML::Node& value) {
      if (key == "targets") {
        targets.reset(value);
      } else {
        readSetting(key, value, settings);
      }
    });
    // Last, because a setting clears what targets have set for themselves.
    forEachItem(targets, [&](const YAML::Node& target) { readTarget(target, settings); });
    for (std::string& schema : settings.schemas) schema = resolve(schema);
    if (!mistakes_.empty()) throw Failure(mistakes_);
    return settings;
  }

 private:
  using Keys = std::vector<std::string_view>;

  static Keys topLevelKeys() {
    Keys keys = {"targets"};
    for (const Option& option : allOptions()) {
      if (!option.key.empty()) keys.push_back(option.key.substr(0, option.key.find('.')));
    }
    return keys;
  }

  std::string resolve(const std::string& path) const {
    std::string resolved = (folder_ / path).lexically_normal();
    if (resolved.size() > 1 && resolved.ends_with('/')) resolved.pop_back();
    return resolved;
  }

  void complain(const YAML::Node& node, std::string_view message) {
    const YAML::Mark mark = node.Mark();
    mistakes_ +=
        fmt::format("{}{}:{}:{}: {}", mistakes_.empty() ? "" : "\n", path_, mark.line + 1, mark.column + 1, message);
  }

  std::string text(const YAML::Node& node) {
    if (!node.IsScalar()) complain(node, "a single value is due here");
    return node.IsScalar() ? node.Scalar() : "";
  }

  /// With no `known` keys, any key will do.
  void forEachMember(const YAML::Node& map, const Keys& known,
                     const std::function<void(const std::string&, const YAML::Node&)>& visit) {
    if (map.IsNull()) return;
    if (!map.IsMap()) return complain(map, "a map is due here");
    for (const auto& member : map) {
      const std::string key = text(member.first);
      if (known.empty() || isAmong(key, known)) {
        visit(key, member.second);
      } else {
        complain(member.first, "unknown key " + quote(key) + didYouMean(key, known));
      }
    }
  }

  void forEachItem(const YAML::Node& list, const std::function<void(const YAML::Node&)>& visit) {
    if (list.IsNull()) return;
    if (!list.IsSequence()) return complain(list, "a list is due here");
    for (const YAML::Node& item : list) visit(item);
  }

  void apply(const Option& option, const YAML::Node& value, const std::string& prefix, Settings& settings) {
    const std::string written = text(value);
    try {
      if (value.IsScalar()) option.apply(settings, prefix + written);
    } catch (const Failure& failure) {
      complain(value, failure.what());
    }
  }

  void readSetting(const std::string& key, const YAML::Node& value, Settings& settings) {
    if (key == "gates") {
      forEachMember(
          value, {"minAvailable", "maxPods", "maxDuration"},
          [&](const std::string& gate, const YAML::Node& limit) { readSetting("gates." + gate, limit, settings); });
      return;
    }
    const Option& option = *std::ranges::find(allOptions(), std::string_view(key), &Option::key);
    if (option.shape == Shape::list) {
      forEachItem(value, [&](const YAML::Node& item) { apply(option, item, "", settings); });
    } else if (option.shape == Shape::pairs) {
      forEachMember(value, {}, [&](const std::string& name, const YAML::Node& item) {
        apply(option, item, name + '=', settings);
      });
    } else if (!value.IsNull()) {
      apply(option, value, "", settings);
    }
  }

  void readTarget(const YAML::Node& node, Settings& settings) {
    targets::TargetSpec target;
    Settings own;
    forEachMember(node, {"name", "path", "values", "release", "namespace", "kubernetesVersion", "gates"},
                  [&](const std::string& key, const YAML::Node& value) {
                    if (key == "name") target.name = text(value);
                    if (key == "path") target.path = resolve(text(value));
                    if (key == "release") target.release = text(value);
                    if (key == "namespace") target.ns = text(value);
                    if (key == "values")
                      forEachItem(value, [&](const YAML::Node& file) { target.values.push_back(resolve(text(file))); });
                    if (key == "kubernetesVersion" || key == "gates") readSetting(key, value, own);
                    if (key == "kubernetesVersion" && !value.IsNull())
                      target.kubernetesVersion = own.plan.server.version.text();
                  });
    if (target.path.empty()) return complain(node, "a target needs a path");
    if (target.name.empty()) target.name = target.path;
    if (std::ranges::find(settings.load.targets, target.name, &targets::TargetSpec::name) !=
        settings.load.targets.end()) {
      complain(node, "there is already a target named " + quote(target.name));
    }
    settings.overrides.push_back(
        {.version = target.kubernetesVersion.empty() ? std::nullopt : std::optional(own.plan.server.version),
         .gates = own.gates});
    settings.load.targets.push_back(std::move(target));
  }

  std::string path_;
  fs::path folder_;
  std::string mistakes_;
};

}  // namespace

std::optional<std::string> findConfiguration() {
  fs::path relative;
  for (fs::path folder = fs::current_path();; folder = folder.parent_path(), relative /= "..") {
    std::error_code unreadable;
    if (fs::is_regular_file(folder / ".preroll.yaml", unreadable)) return relative / ".preroll.yaml";
    if (!folder.has_relative_path()) return std::nullopt;
  }
}

Settings parseConfiguration(const std::string& path, std::string bytes) {
  if (bytes.size() > limits::configurationBytes)
    throw Failure(fmt::format("{} is larger than the limit of {} MiB", path, limits::configurationBytes >> 20));
  // yaml-cpp lets an unclosed quote or a repeated key swallow settings, so the manifest reader looks first.
  const Manifest parsed = parseDocuments(path, std::move(bytes));
  const auto refuse = [&](Position at, std::string_view message) {
    return Failure(fmt::format("{}:{}:{}: {}", path, at.line, at.column, message));
  };
  for (const Diagnostic& finding : parsed.diagnostics) {
    if (finding.rule == RuleId::duplicateKey) throw refuse(finding.location.position, "this key is set twice");
    if (finding.rule == RuleId::ignoredText)
      throw refuse(finding.location.position, "the document ends before this text");
    if (finding.severity == Severity::error)
      throw refuse(finding.location.position, finding.message + "; " + finding.help);
  }
  if (parsed.documents.size() > 1) throw refuse(parsed.documents[1]->position(), "the configuration is one document");
  try {
    return ConfigurationReader(path).read(YAML::Load(std::string(parsed.source->text())));
  } catch (const YAML::Exception& error) {
    throw refuse({static_cast<std::uint32_t>(error.mark.line + 1), static_cast<std::uint32_t>(error.mark.column + 1)},
                 error.msg);
  }
}

Settings withFlags(Settings settings, std::vector<GivenFlag> flags) {
  for (const GivenFlag& flag : flags) {
    try {
      flag.option->apply(settings, flag.value);
    } catch (const Failure& failure) {
      throw Failure(fmt::format("--{}: {}", flag.option->flag, failure.what()));
    }
  }
  settings.flags = std::move(flags);
  settings.plan.hasOldSide = settings.from || settings.base || settings.live;
  settings.load.kubernetesVersion = settings.plan.server.version.text();
  return settings;
}

Settings settingsFor(Command command, std::vector<std::string> paths, std::vector<GivenFlag> flags) {
  const auto named = std::ranges::find_if(flags, [](const GivenFlag& flag) { return flag.option->flag == "config"; });
  const std::optional<std::string> file = named != flags.end() ? named->value : findConfiguration();
  Settings settings = withFlags(file ? parseConfiguration(*file, readFile(*file)) : Settings(), std::move(flags));
  settings.command = command;
  settings.paths = std::move(paths);
  settings.configurationFile = file;
  return settings;
}

}  // namespace preroll::config
