#include "config/configuration.h"

#include <algorithm>
#include <functional>

#include "config/options.h"
#include "manifest/reader.h"
#include "manifest/reader/encoding.h"
#include "support/failure.h"
#include "support/format.h"
#include "support/limits.h"
#include "support/text.h"
#include "system/files.h"
#include "system/paths.h"

namespace preroll::config {
namespace {

constexpr std::string_view fileName = ".preroll.yaml";
constexpr std::string_view misnamed = ".preroll.yml";

std::string placed(std::string_view path, Position at, std::string_view message) {
  return fmt::format("{}:{}:{}: {}", path, at.line, at.column, message);
}

/// Helm splits what --set is given at commas, but for those of a list in braces.
std::string asOneValue(std::string_view value) {
  if (value.starts_with('{') && value.ends_with('}')) return std::string(value);
  return withBackslashes(value, ",\\");
}

class ConfigurationReader {
 public:
  explicit ConfigurationReader(std::string path) : path_(std::move(path)) {}

  Settings read(const Node& root) {
    Settings settings;
    settings.load.root = resolve(".");
    forEachMember(root, topLevelKeys(), [&](const Node& member) {
      if (!member.hasKey("targets")) readSetting(member.key(), member, settings);
    });
    // Last, because a setting clears what targets have set for themselves.
    if (const Node* targets = root.find("targets"))
      forEachItem(*targets, [&](const Node& target) { readTarget(target, settings); });
    if (!mistakes_.empty()) throw Failure(mistakes_);
    settings.remarks = std::move(remarks_);
    return settings;
  }

 private:
  using Visitor = std::function<void(const Node&)>;
  using Keys = std::vector<std::string_view>;

  static Keys topLevelKeys() {
    Keys keys = {"targets"};
    for (const Option& option : allOptions()) {
      if (!option.key.empty()) keys.push_back(option.key.substr(0, option.key.find('.')));
    }
    return keys;
  }

  std::string resolve(std::string_view path) const { return joinPath(parentOf(path_), path); }

  void complain(Position at, std::string_view message) {
    mistakes_ += (mistakes_.empty() ? "" : "\n") + placed(path_, at, message);
  }

  /// Whether a key was left without a value, as happens when the lines below it become comments.
  bool isBlank(const Node& member) {
    if (member.isNull() && !member.key().empty())
      remarks_.push_back(
          placed(path_, member.keyPosition(), quote(member.key()) + " has no value, so it sets nothing"));
    return member.isNull();
  }

  bool isText(const Node& node) {
    if (node.isNull() || !node.isScalar()) {
      complain(node.position(), "a single value is due here");
      return false;
    }
    if (contains(node.text(), "\uFFFD")) complain(node.position(), "this value is not UTF-8; save the file as UTF-8");
    return true;
  }

  std::string text(const Node& node) { return std::string(isText(node) ? node.text() : ""); }

  /// With no `known` keys, any key will do.
  void forEachMember(const Node& map, const Keys& known, const Visitor& visit) {
    if (isBlank(map)) return;
    if (!map.isMap()) return complain(map.position(), "a map is due here");
    for (const Node& member : map.children()) {
      if (known.empty() || isAmong(member.key(), known)) {
        visit(member);
      } else {
        complain(member.keyPosition(), "unknown key " + quote(member.key()) + didYouMean(member.key(), known));
      }
    }
  }

  void forEachItem(const Node& list, const Visitor& visit) {
    if (isBlank(list)) return;
    if (!list.isList()) return complain(list.position(), "a list is due here");
    for (const Node& item : list.children()) visit(item);
  }

  void apply(const Option& option, const Node& value, std::string prefix, Settings& settings) {
    try {
      const bool isForHelm = option.flag.starts_with("set");
      if (isForHelm && value.isNull()) return option.apply(settings, prefix + "null");
      if (!isText(value)) return;
      const std::string_view text = value.text();
      option.apply(settings, prefix.append(isForHelm ? asOneValue(text)
                                           : (option.takesPath() || option.flag == "source") && !text.empty()
                                               ? resolve(text)
                                               : std::string(text)));
    } catch (const Failure& failure) {
      complain(value.position(), failure.what());
    }
  }

  void readSetting(std::string_view key, const Node& value, Settings& settings) {
    if (key == "gates") {
      return forEachMember(value, {"minAvailable", "maxPods", "maxDuration"}, [&](const Node& limit) {
        readSetting(fmt::format("gates.{}", limit.key()), limit, settings);
      });
    }
    const Option& option = *std::ranges::find(allOptions(), key, &Option::key);
    if (option.shape == Shape::list) {
      forEachItem(value, [&](const Node& item) { apply(option, item, "", settings); });
    } else if (option.shape == Shape::pairs) {
      forEachMember(value, {},
                    [&](const Node& item) { apply(option, item, fmt::format("{}=", item.key()), settings); });
    } else if (!isBlank(value)) {
      apply(option, value, "", settings);
    }
  }

  void readTarget(const Node& node, Settings& settings) {
    Settings own;
    own.load.common = settings.load.common;
    own.severities = settings.severities;
    targets::TargetSpec& target = own.load.common;
    const Keys keys = {
        "name",    "path",       "values",  "set",         "setString", "release",           "namespace", "apiVersions",
        "applier", "serverSide", "cluster", "podSecurity", "variables", "kubernetesVersion", "gates",     "rules"};
    forEachMember(node, keys, [&](const Node& value) {
      if (value.hasKey("name")) {
        target.name = text(value);
      } else if (value.hasKey("path")) {
        target.path = resolve(text(value));
      } else {
        readSetting(value.key(), value, own);
      }
    });
    if (own.isVersionGiven) target.kubernetesVersion = own.plan.server.version.text();
    if (target.path.empty()) return complain(node.position(), "a target needs a path");
    if (target.name.empty()) target.name = target.path;
    if (std::ranges::find(settings.load.targets, target.name, &targets::TargetSpec::name) !=
        settings.load.targets.end()) {
      complain(node.position(), "there is already a target named " + quote(target.name));
    }
    settings.overrides.push_back({.version = own.isVersionGiven ? std::optional(own.plan.server.version) : std::nullopt,
                                  .gates = own.gates,
                                  .severities = own.severities});
    settings.load.targets.push_back(std::move(target));
  }

  std::string path_;
  std::string mistakes_;
  std::vector<std::string> remarks_;
};

/// YAML ends a line at a lone carriage return too. kubectl does not look for `---` there, and so our reader does not.
std::string withLineFeeds(std::string text) {
  for (std::size_t at = text.find('\r'); at != std::string::npos; at = text.find('\r', at + 1)) {
    if (text[at + 1] != '\n') text[at] = '\n';
  }
  return text;
}

/// A link that leads nowhere counts, so that reading it fails.
bool isThere(const std::string& path) { return exists(path) || !linkTarget(path).empty(); }

/// Names the files that a user may take for the configuration of this run, which found `file` by itself.
void remarkOnUnread(const std::optional<std::string>& file, Settings& settings) {
  std::vector<std::string> candidates;
  if (file) candidates.push_back(joinPath(parentOf(*file), misnamed));
  for (const std::string& path : settings.paths) {
    if (isFolder(path)) candidates.push_back(joinPath(path, fileName));
  }
  for (const std::string& candidate : candidates) {
    if (!exists(candidate) || (file && realPath(candidate) == realPath(*file))) continue;
    settings.remarks.push_back(fmt::format("{} was not read; to use it, name it with --config", candidate));
  }
}

}  // namespace

std::optional<std::string> findConfiguration() {
  for (std::string folder = ".";; folder = joinPath(folder, "..")) {
    if (std::string file = joinPath(folder, fileName); isThere(file)) return file;
    if (const std::string file = joinPath(folder, misnamed); isThere(file))
      throw Failure(fmt::format("{} would not be read; rename it to {}, or name it with --config", file, fileName));
    if (absolutePath(folder) == "/") return std::nullopt;
  }
}

Settings parseConfiguration(const std::string& path, std::string bytes) {
  if (bytes.size() > limits::configurationBytes)
    throw Failure(fmt::format("{} is larger than the limit of {} MiB", path, limits::configurationBytes >> 20));
  const Manifest parsed =
      parseDocuments(path, withLineFeeds(decodeText(std::move(bytes)).utf8), KeySpelling::asWritten);
  if (!parsed.diagnostics.empty()) {
    const Diagnostic& finding = parsed.diagnostics.front();
    const std::string message = finding.rule == RuleId::duplicateKey  ? "this key is set twice"
                                : finding.rule == RuleId::ignoredText ? "the document ends before this text"
                                                                      : finding.message + "; " + finding.help;
    throw Failure(placed(path, finding.location.position, message));
  }
  if (parsed.documents.size() > 1)
    throw Failure(placed(path, parsed.documents[1]->position(), "the configuration is one document"));
  return ConfigurationReader(path).read(parsed.documents.empty() ? Node() : *parsed.documents.front());
}

Settings withFlags(Settings settings, std::vector<GivenFlag> flags) {
  for (const GivenFlag& flag : flags) flag.option->apply(settings, flag.value);
  settings.flags = std::move(flags);
  settings.plan.hasOldSide = settings.from || settings.base || settings.live;
  settings.load.base = settings.base.value_or("");
  // The configuration may ask for it, and also serves runs that have no old side.
  const bool isFlag =
      std::ranges::any_of(settings.flags, [](const GivenFlag& flag) { return flag.option->flag == "only-new"; });
  settings.onlyNew = settings.onlyNew && (isFlag || settings.plan.hasOldSide);
  settings.load.kubernetesVersion = settings.plan.server.version.text();
  return settings;
}

Settings settingsFor(Command command, std::vector<std::string> paths, std::vector<GivenFlag> flags) {
  std::optional<std::string> named;
  for (const GivenFlag& flag : flags) {
    if (flag.option->flag == "config") named = flag.value;
  }
  const std::optional<std::string> file = named ? named : findConfiguration();
  Settings settings = withFlags(file ? parseConfiguration(*file, readFile(*file)) : Settings(), std::move(flags));
  if (file == "-" && (settings.from == "-" || std::ranges::count(paths, "-") > 0))
    throw Failure("standard input can be read only once");
  settings.command = command;
  settings.paths = std::move(paths);
  settings.configurationFile = file;
  if (!named) remarkOnUnread(file, settings);
  return settings;
}

}  // namespace preroll::config
