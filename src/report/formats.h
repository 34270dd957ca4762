#pragma once

#include <functional>
#include <string>

#include "report/entries.h"
#include "report/report.h"

// One renderer a format, and the wording that they share. Only the renderers escape.
namespace preroll::report {

std::string asText(const Report& report, const Style& style);
std::string asJson(const Report& report);
std::string asSarif(const Report& report, const Style& style);
std::string asJunit(const Report& report);
std::string asGithub(const Report& report, const Style& style);
std::string asGitlab(const Report& report, const Style& style);
std::string asMarkdown(const Report& report, Style style);

/// A line for each skipped file.
std::string skippedAsText(const Report& report);

std::size_t countOf(const Report& report, Severity severity);

/// "1 new error and 2 new warnings", of the findings that pass the test; empty if none does.
std::string findingsCounted(const Report& report, const std::string& adjective,
                            const std::function<bool(const Diagnostic&)>& counts);

/// "deploy/web.yaml:17:9", or as much of it as is known.
std::string placeOf(const Location& location);

/// The subject, the message and the help, for formats that have one text for a finding. It names the
/// applier unless that is kubectl.
std::string sentenceOf(const FindingEntry& findings);
inline std::string sentenceOf(const Diagnostic& finding) { return sentenceOf(FindingEntry{&finding}); }

/// "Checked 12 objects in 3 files for Kubernetes 1.36: 1 error. Skipped 2 not Kubernetes."
std::string summaryOf(const Report& report);

}  // namespace preroll::report
