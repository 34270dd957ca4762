#pragma once

#include <string>
#include <string_view>

#include "harness/catch.h"
#include "harness/harness.h"
#include "manifest/reader.h"

namespace preroll::testing {

inline std::string deployment(const std::string& name, const std::string& image = "app:1") {
  return "apiVersion: apps/v1\nkind: Deployment\nmetadata:\n  name: " + name + R"(
spec:
  replicas: 2
  selector:
    matchLabels: {app: )" +
         name + R"(}
  template:
    metadata:
      labels: {app: )" +
         name + R"(}
    spec:
      containers:
        - name: app
          image: )" +
         image + "\n";
}

/// A JSON report, with each part as sorted lines of text that a test can compare whole.
struct Summary {
  Outcome outcome;
  std::string errors;    ///< "file:line:column"
  std::string failing;   ///< The errors again, as "rule field".
  std::string warnings;  ///< "rule name"
  std::string notes;     ///< "rule"
  std::string plans;     ///< "target name change"
  std::string changes;   ///< "action kind name applier"
  std::string causes;    ///< "name file:line...", for each plan whose causes have places.
  std::string skipped;   ///< "file: reason"
  /// The new findings, the plans that do something and the changes, in full: what --only-new must keep.
  std::string brought;
  std::int64_t objects = 0;
};

/// A list of strings in the form of a part of a Summary, with the prefix before each.
std::string sortedLines(const Field& list, std::string_view prefix = "");

/// Files of a chart in that folder, with one template.
inline void writeChart(const Scratch& scratch, const std::string& folder, const std::string& version,
                       const std::string& content, const std::string& metadata = "") {
  const std::string name = folder.substr(folder.rfind('/') + 1);
  scratch.write(folder + "/Chart.yaml", "apiVersion: v2\nname: " + name + "\nversion: " + version + '\n' + metadata);
  scratch.write(folder + "/templates/all.yaml", content);
}

/// A folder in which to run git and preroll, apart from the user's own git configuration.
class Repository : public Scratch {
 public:
  Outcome attempt(const std::string& script) const;
  /// Requires success, and gives the output.
  std::string shell(const std::string& script) const;
  /// Commits everything, making the repository first if need be.
  void commit() const { shell("{ test -e .git || git init -qb main; } && git add -A && git commit -qm change"); }
  /// `command` ends in a call of preroll.
  Summary report(const std::string& command) const;
  /// Puts a script in bin/, which is first on PATH.
  void program(const std::string& name, const std::string& script) const;
};

}  // namespace preroll::testing
