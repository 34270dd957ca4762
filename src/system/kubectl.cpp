#include "system/kubectl.h"

#include <algorithm>

#include "support/failure.h"
#include "support/format.h"
#include "support/text.h"

namespace preroll {

namespace {

Completed runAgainst(const Kubectl& cluster, const char* program, const char* contextFlag,
                     std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), program);
  const auto addFlag = [&](std::string flag) { arguments.insert(std::ranges::find(arguments, "--"), std::move(flag)); };
  if (!cluster.context.empty()) addFlag(contextFlag + cluster.context);
  if (!cluster.kubeconfig.empty()) addFlag("--kubeconfig=" + cluster.kubeconfig);
  try {
    return runProgram({.words = std::move(arguments), .timeout = cluster.timeout});
  } catch (const Failure& failure) {
    throw Failure(fmt::format("{}: {}", cluster.purpose, failure.what()));
  }
}

}  // namespace

Completed Kubectl::attempt(std::vector<std::string> arguments) const {
  return runAgainst(*this, "kubectl", "--context=", std::move(arguments));
}

Completed Kubectl::attemptHelm(std::vector<std::string> arguments) const {
  return runAgainst(*this, "helm", "--kube-context=", std::move(arguments));
}

std::string Kubectl::defaultNamespace() const {
  // Where this fails, the next call says why.
  const Completed view = attempt({"config", "view", "--minify", "--output=jsonpath={.contexts[0].context.namespace}"});
  const std::string_view name = trimmed(view.out);
  const bool isName = view.succeeded && !name.empty() && name.find_first_of(" \n{") == std::string_view::npos;
  return std::string(isName ? name : "default");
}

}  // namespace preroll
