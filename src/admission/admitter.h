#pragma once

#include <map>
#include <mutex>

#include "admission/policies/policies.h"

namespace preroll::admission {

/// The admission plugins of the cluster that one target goes to. Safe to share between threads.
class Admitter {
 public:
  /// All must outlive this.
  Admitter(const cluster::Surroundings& surroundings, const api::Server& server,
           const validate::CustomSchemas& schemas);

  /// Whether nothing is known that could refuse a request or change a pod, as for most targets.
  bool isIdle() const { return isIdle_; }
  const cluster::Surroundings& surroundings() const { return surroundings_; }
  const api::Server& server() const { return server_; }
  const NamespaceFacts& factsFor(const Object& object) const;
  Resource resourceOf(const Object& object) const { return Resource::of(object, schemas_); }

  /// All but whether the request fits into what a quota has left, which depends on the other requests.
  Answer answer(const Request& request, Arena& arena) const;
  /// A Pod with what the built-in plugins fill in.
  Object completed(const Object& pod, Arena& arena) const;

 private:
  void checkNamespace(const Request& request, const NamespaceFacts& facts, Answer& answer) const;
  void admitPod(const Request& request, const NamespaceFacts& facts, Answer& answer, Arena& arena) const;
  void noteMutator(const Object& mutator, Review& review, Answer& answer) const;

  const cluster::Surroundings& surroundings_;
  const api::Server& server_;
  const validate::CustomSchemas& schemas_;
  const Policies policies_;
  bool isIdle_;
  mutable std::mutex lock_;
  mutable std::map<std::pair<std::string_view, std::string_view>, NamespaceFacts> facts_;  ///< By namespace and folder.
};

}  // namespace preroll::admission
