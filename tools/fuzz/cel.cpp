// The CEL parser and evaluator. The input is an expression, and after a line of three dashes the YAML of `self` and of
// its schema.

#include <cstdlib>

#include "cel/program.h"
#include "cel/values/tree.h"
#include "fuzz.h"
#include "manifest/reader.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace preroll;
  const std::string text = fuzz::asText(data, size);
  const std::size_t end = std::min(text.find("\n---\n"), text.size());
  const cel::Program program(text.substr(0, end));
  if (const auto fault = program.faultAmong({}, 33); fault && fault->offset > end) std::abort();

  const Manifest trees = parseDocuments("fuzz.yaml", text.substr(end));
  const Node* schema = trees.documents.size() > 1 ? trees.documents[1] : nullptr;
  cel::Evaluation evaluation;
  const cel::Binding self{"self", evaluation.withinLimit([&] {
                            return trees.documents.empty() ? cel::Value()
                                                           : cel::valueOf(*trees.documents.front(), schema, evaluation);
                          })};
  const cel::Value result = program.run({&self, 1}, evaluation);
  if (!result.is(cel::Kind::error)) return 0;
  if (result.offset().value_or(end + 1) > end) std::abort();
  program.describe(result);
  return 0;
}
