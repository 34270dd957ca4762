#pragma once

#include <functional>
#include <map>
#include <set>
#include <span>

#include "api/definitions.h"
#include "system/kubectl.h"
#include "targets/side.h"

namespace preroll::targets {

struct ListedKind {
  std::string kind;
  std::string resource;  ///< As kubectl takes it: `deployments.apps`.

  /// For built-in kinds.
  static ListedKind of(api::GroupKind kind);
  static std::vector<ListedKind> all(std::initializer_list<api::GroupKind> kinds);
};

/// Gets objects with kubectl. A kind that is forbidden or not served costs only its own objects. Any other trouble
/// throws Failure.
class ClusterReader {
 public:
  /// What is read goes into `answers`.
  ClusterReader(const Kubectl& kubectl, std::vector<Manifest>& answers) : kubectl_(kubectl), answers_(answers) {}

  /// In one namespace, or in all if `ns` is empty. Gives whether all kinds were listed.
  bool list(const std::vector<ListedKind>& kinds, const std::string& ns);
  /// For a kind of which there may be more than fits in one answer. Nothing is kept of the objects that `visit` is
  /// shown.
  void listInPages(std::string_view kind, const std::string& path, const std::function<void(const Object&)>& visit);
  /// Whether it is there, and may be read. Nothing of it is kept.
  bool hasConfigMap(std::string_view ns, std::string_view name) const;
  std::vector<std::string> namesOf(const ListedKind& kind);

  /// Every workload of a namespace, with its ReplicaSets, revisions, pods and autoscalers.
  void listWorkloads(std::string_view ns);

  /// Those of these objects that exist.
  void get(std::span<const Object* const> wanted);

  /// All that was read. Throws Failure if every request was forbidden.
  std::vector<Object> objects() const;

  std::set<std::pair<std::string, std::string>> listed;    ///< Kinds, each with its namespace as `list` took it.
  std::map<std::string, std::string> forbidden;            ///< Kinds, each with the server's complaint.
  std::set<std::pair<std::string, std::string>> unserved;  ///< apiVersion and kind.

 private:
  enum class Answer { given, forbidden, unserved };

  Answer run(std::vector<std::string> arguments, std::string& out);
  Manifest parsed(std::string out) const;
  Answer ask(std::vector<std::string> arguments);
  Answer askFor(std::span<const Object* const> wanted);

  const Kubectl& kubectl_;
  std::vector<Manifest>& answers_;
  std::vector<Object> objects_;
  std::string complaint_;  ///< The last one.
  bool wasAnswered_ = false;
};

}  // namespace preroll::targets
