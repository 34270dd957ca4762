#include "cli/run.h"

#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <new>

#include "cli/command_line.h"
#include "cli/completion.h"
#include "cli/explain.h"
#include "config/configuration.h"
#include "engine/engine.h"
#include "report/escape.h"
#include "support/failure.h"
#include "support/format.h"
#include "support/text.h"
#include "system/git.h"
#include "system/output.h"
#include "targets/live/snapshot.h"

namespace preroll::cli {
namespace {

enum ExitStatus { passed = 0, failed = 1, couldNotRun = 2 };

void complain(std::string_view message) {
  for (const std::string_view line : split(message, '\n')) {
    std::fputs(fmt::format("preroll: {}\n", report::printable(line)).c_str(), stderr);
  }
}

bool wantsColour(config::Colour choice) {
  if (choice != config::Colour::automatic) return choice == config::Colour::always;
  const auto variable = [](const char* name) {
    return std::string_view(std::getenv(name) != nullptr ? std::getenv(name) : "");
  };
  return variable("NO_COLOR").empty() && variable("TERM") != "dumb" && isatty(STDOUT_FILENO) != 0;
}

ExitStatus runAnalysis(const CommandLine& line) {
  config::Settings settings = config::settingsFor(line.command, line.arguments, line.flags);
  for (const std::string& remark : settings.remarks) complain(remark);
  settings.load.showProgress = isatty(STDERR_FILENO) != 0;
  settings.style.pathInRepository = pathInRepository;
  // Never destroyed: freeing a large run's trees would only delay the exit.
  static const report::Report* kept = nullptr;
  kept = new report::Report(engine::run(settings));
  const report::Report& report = *kept;
  for (const config::ReportFile& file : settings.reportFiles)
    writeReportFile(file.path, render(report, file.format, settings.style));
  report::Style style = settings.style;
  style.colour = wantsColour(settings.colour);
  writeStandardOutput(render(report, settings.format, style));

  for (const std::string& remark : report.remarks) complain(remark);
  for (const std::string& failure : report.failures) complain(failure);
  if (!report.failures.empty()) return couldNotRun;
  const auto fails = [&](const Diagnostic& finding) { return finding.severity >= settings.failOn; };
  return std::ranges::any_of(report.diagnostics, fails) ? failed : passed;
}

std::string snapshotOf(const CommandLine& line) {
  config::Settings settings;
  settings.kubectl.purpose = "snapshot";
  for (const config::GivenFlag& flag : line.flags) flag.option->apply(settings, flag.value);
  targets::TakenSnapshot snapshot = targets::takeSnapshot(settings.kubectl, settings.load.common.ns);
  for (const std::string& remark : snapshot.remarks) complain(remark);
  return std::move(snapshot.text);
}

/// The output of the commands that read no manifests.
std::optional<std::string> fixedAnswer(const CommandLine& line) {
  if (line.answer) return line.answer;
  if (line.command == config::Command::completion) return completionScript(line.arguments.front());
  if (line.command == config::Command::snapshot) return snapshotOf(line);
  if (line.command != config::Command::explain) return std::nullopt;
  if (line.reference) return ruleReference();
  return line.arguments.empty() ? listRules() : explainRule(line.arguments.front());
}

}  // namespace

int run(int argc, const char* const* argv) {
  try {
    const CommandLine line = parseCommandLine(argc, argv);
    const auto answer = fixedAnswer(line);
    if (!answer) return runAnalysis(line);
    writeStandardOutput(*answer);
    return passed;
  } catch (const std::bad_alloc&) {
    std::fputs("preroll: out of memory\n", stderr);
  } catch (const std::exception& error) {
    complain(error.what());
  }
  return couldNotRun;
}

}  // namespace preroll::cli
