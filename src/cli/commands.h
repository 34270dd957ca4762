#pragma once

#include "config/settings.h"

namespace preroll::cli {

enum class Arguments { any, one, oneOrNone, none };

struct CommandSpec {
  config::Command command;
  const char* name;
  const char* summary;
  Arguments arguments;
  const char* argumentName;
  const char* argumentHelp;
  const char* footer;
};

inline constexpr CommandSpec commands[] = {
    {config::Command::lint, "lint", "Tell whether the cluster will accept the manifests", Arguments::any, "PATH...",
     "Files, folders, or - for standard input; by default the working folder",
     "Examples:\n"
     "  preroll lint\n"
     "  preroll lint deploy/ --kubernetes-version 1.33\n"
     "  helm template shop ./chart | preroll lint -"},
    {config::Command::plan, "plan", "Lint, and tell what applying the manifests does to running pods", Arguments::any,
     "PATH...", "The new side, given as for lint",
     "With no old side, it tells what any template change would do.\n\n"
     "Examples:\n"
     "  preroll plan new.yaml --from old.yaml\n"
     "  preroll plan --base main --min-available 75%\n"
     "  preroll plan web.yaml --live --context prod\n"
     "  preroll plan --live --undo deployment/web\n"
     "  preroll plan --from state.yaml --undo=1"},
    {config::Command::simulate, "simulate", "Play a sequence of applies, scales, pauses, undos and failures",
     Arguments::one, "SCENARIO", "The scenario's file", "Examples:\n  preroll simulate scenario.yaml"},
    {config::Command::snapshot, "snapshot", "Print what preroll uses of a cluster, as a file for --cluster",
     Arguments::none, "", "",
     "It only gets and lists, and prints no value of a Secret or a ConfigMap.\n\n"
     "Examples:\n  preroll snapshot --context prod > cluster.json"},
    {config::Command::explain, "explain", "Describe one rule with its examples, or list the rules",
     Arguments::oneOrNone, "RULE", "The id of a rule",
     "Examples:\n  preroll explain\n  preroll explain selector-mismatch\n  preroll explain --reference > rules.md"},
    {config::Command::completion, "completion", "Print the completion script for a shell", Arguments::one, "SHELL",
     "bash, zsh or fish", "Examples:\n  source <(preroll completion bash)"},
};

}  // namespace preroll::cli
