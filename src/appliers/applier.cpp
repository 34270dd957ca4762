#include "appliers/applier.h"

namespace preroll::appliers {

validate::Verdict Applier::apply(const Pair& pair, const api::Server& server, const validate::CustomSchemas& schemas,
                                 Arena& arena, Findings& findings) const {
  const Request sent = request(pair, server, arena);
  validate::Verdict verdict = validate::answer(sent, server, schemas, arena, findings);
  if (verdict.isServed) review(sent, findings);
  verdict.refused = findings.hasErrors();
  return verdict;
}

const Applier& applierFor(api::ApplyMode mode) {
  return mode == api::ApplyMode::serverSide ? kubectlServerSide() : kubectl();
}

}  // namespace preroll::appliers
