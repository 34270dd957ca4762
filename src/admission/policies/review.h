#pragma once

#include "admission/namespace_facts.h"
#include "admission/policies/as_seen.h"
#include "cel/program.h"

namespace preroll::admission {

/// A request, and all that is around it.
struct Occasion {
  const Request& request;
  const Object& object;  ///< The request's, as the built-in plugins leave it.
  const Resource& resource;
  const NamespaceFacts& facts;
  const cluster::Surroundings& surroundings;
  const api::Server& server;
  const validate::CustomSchemas& schemas;
  Arena& arena;
};

/// One request as policies and webhooks see it. Its trees are made when they are first needed.
class Review : public Occasion {
 public:
  explicit Review(const Occasion& occasion) : Occasion(occasion) {}

  /// `CREATE`.
  std::string_view operation() const;
  /// Null for a deletion.
  const Node* newTree();
  /// Null for a creation.
  const Node* oldTree();

  /// The variables of a policy's expressions. Reads below `object` are watched.
  std::vector<cel::Binding> bindings(const Object* parameters, cel::Evaluation& evaluation);
  /// Where a node of the object that a policy saw was written; the name for any other.
  Field placeOf(const Node* seen);

 private:
  const Node* requestTree();
  const Node* namespaceTree();
  const Node* parameterTree(const Object& parameters);

  const Node* newTree_ = nullptr;
  const Node* oldTree_ = nullptr;
  const Node* requestTree_ = nullptr;
};

}  // namespace preroll::admission
