#pragma once

#include <map>
#include <set>
#include <span>

#include "system/kubectl.h"
#include "targets/side.h"

namespace preroll::targets {

/// Gets objects with kubectl. A kind that is forbidden or not served costs only its own objects. Any other trouble
/// throws Failure.
class ClusterReader {
 public:
  /// What is read goes into the manifests of `side`.
  ClusterReader(const Kubectl& kubectl, Side& side) : kubectl_(kubectl), side_(side) {}

  /// Every workload of a namespace, with its ReplicaSets, revisions, pods and autoscalers.
  void listWorkloads(std::string_view ns);

  /// Those of these objects that exist.
  void get(std::span<const Object* const> wanted);

  /// All that was read. Throws Failure if every request was forbidden.
  std::vector<Object> objects() const;

  std::map<std::string, std::string> forbidden;            ///< Kinds, each with the server's complaint.
  std::set<std::pair<std::string, std::string>> unserved;  ///< apiVersion and kind.

 private:
  enum class Answer { given, forbidden, unserved };

  Answer ask(std::vector<std::string> arguments);
  Answer askFor(std::span<const Object* const> wanted);

  const Kubectl& kubectl_;
  Side& side_;
  std::vector<Object> objects_;
  std::string complaint_;  ///< The last one.
  bool wasAnswered_ = false;
};

}  // namespace preroll::targets
