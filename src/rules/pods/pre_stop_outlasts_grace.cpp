#include <charconv>

#include "rules/pod_spec.h"
#include "rules/rule.h"

namespace preroll::rules {
namespace {

using Words = std::vector<std::string_view>;

std::string_view programOf(std::string_view path) { return path.substr(path.rfind('/') + 1); }

/// How long `sleep 30` or `sleep 2m` takes; 0 for any other command.
double secondsSlept(const Words& command) {
  if (command.size() != 2 || programOf(command.front()) != "sleep") return 0;
  const std::string_view time = command.back();
  if (!isDigit(time.empty() ? ' ' : time.front())) return 0;
  double number = 0;
  const std::string_view unit(std::from_chars(time.data(), time.data() + time.size(), number).ptr,
                              time.data() + time.size());
  if (unit.empty() || unit == "s") return number;
  return unit == "m" ? number * 60 : unit == "h" ? number * 3600 : 0;
}

/// The sleeps of a script, up to where it may take another course.
double secondsSleptBy(std::string script) {
  replaceAll(script, "&&", "\n");
  std::ranges::replace(script, '\t', ' ');
  double seconds = 0;
  for (const std::string_view line : split(script, '\n')) {
    for (const std::string_view statement : split(line.substr(0, line.find('#')), ';')) {
      Words command = split(statement, ' ');
      std::erase(command, "");
      if (command.empty()) continue;
      if (isAmong(command.front(), {"if", "while", "until", "for", "case", "exit", "[", "[[", "test", "timeout"}) ||
          statement.find_first_of("({") != std::string_view::npos || timesIn(statement, "\"") % 2 != 0 ||
          timesIn(statement, "'") % 2 != 0)
        return seconds;
      seconds += secondsSlept(command);
    }
  }
  return seconds;
}

double leastSecondsOf(const Field& command) {
  Words words;
  for (const Node& word : command.items()) words.push_back(word.text());
  const bool isScript = words.size() >= 3 && isAmong(programOf(words.front()), {"sh", "bash", "ash", "dash"});
  for (std::size_t at = 1; isScript && at + 1 < words.size() && words[at].starts_with('-'); ++at) {
    if (!words[at].starts_with("--") && contains(words[at], "c")) return secondsSleptBy(std::string(words[at + 1]));
  }
  return secondsSlept(words);
}

}  // namespace

void preStopOutlastsGrace(const Workload& workload, const Context& /*context*/, Warnings& warnings) {
  forEachContainer(workload.pod(), [&](const Field& container) {
    const Field command = container["lifecycle"]["preStop"]["exec"]["command"];
    if (!command) return;
    const Field written = workload.pod()["terminationGracePeriodSeconds"];
    const std::int64_t grace = written.integer(30);
    const double seconds = leastSecondsOf(command);
    if (seconds <= static_cast<double>(std::max<std::int64_t>(grace, 0)) || (written && !written.integer())) return;
    warnings.report(RuleId::preStopOutlastsGrace, command,
                    fmt::format("the preStop hook sleeps for {}s, and the pod's grace period is {}s: the kubelet cuts "
                                "the hook short, and leaves container {} only 2s to stop",
                                seconds, grace, quote(container["name"].string())),
                    fmt::format("set terminationGracePeriodSeconds well above {}, or sleep less", seconds));
  });
}

}  // namespace preroll::rules
