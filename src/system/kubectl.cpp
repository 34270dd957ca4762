#include "system/kubectl.h"

#include "support/failure.h"
#include "support/format.h"
#include "support/text.h"

namespace preroll {

Completed Kubectl::attempt(std::vector<std::string> arguments) const {
  arguments.insert(arguments.begin(), "kubectl");
  if (!context.empty()) arguments.push_back("--context=" + context);
  if (!kubeconfig.empty()) arguments.push_back("--kubeconfig=" + kubeconfig);
  try {
    return runProgram({.words = std::move(arguments), .timeout = timeout});
  } catch (const Failure& failure) {
    throw Failure(fmt::format("--live: {}", failure.what()));
  }
}

std::string Kubectl::defaultNamespace() const {
  if (!ns.empty()) return ns;
  // Where this fails, the next call says why.
  const Completed view = attempt({"config", "view", "--minify", "--output=jsonpath={..namespace}"});
  const std::string_view name = trimmed(view.out);
  const bool isName = view.succeeded && !name.empty() && name.find_first_of(" \n{") == std::string_view::npos;
  return std::string(isName ? name : "default");
}

}  // namespace preroll
