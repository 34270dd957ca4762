#include "targets/render/helm/evaluate.h"

#include "system/cleanup.h"
#include "targets/render/render.h"

namespace preroll::targets {

std::string evaluateWithHelm(const std::string& text, const std::string& values, const LoadOptions& options) {
  return options.renders->outputOf(text + '\0' + values, [&] {
    const TemporaryFolder chart;
    makeFolder(chart.path() + "/templates");
    writeFile(chart.path() + "/Chart.yaml", "{apiVersion: v2, name: preroll, version: 1.0.0}");
    writeFile(chart.path() + "/values.yaml", values);
    writeFile(chart.path() + "/templates/question.yaml", text);
    return runRenderer({.words = {"helm", "template", "--namespace=default", chart.path()}}, options, "", "");
  });
}

}  // namespace preroll::targets
