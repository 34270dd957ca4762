#pragma once

#include "targets/gitops/argocd/templates.h"
#include "targets/gitops/request.h"
#include "targets/render/origins.h"

namespace preroll::targets::gitops {

/// Works out the sets of parameters that the generators of one ApplicationSet give.
class Generators {
 public:
  Generators(const Request& request, const Templates& templates, Arena& arena, Followed& result)
      : request_(request), templates_(templates), arena_(arena), result_(result) {}

  /// For one entry of `generators`. Throws as following does.
  std::vector<Node> run(const Field& entry, int depth = 0);

  /// The files that parameters were read from.
  const std::vector<Origin>& origins() const { return origins_; }

 private:
  using Sets = std::vector<Node>;

  Sets ofList(const Field& list);
  Sets ofDirectories(const Field& git);
  Sets ofFiles(const Field& git);
  Sets ofClusters(const Field& clusters);
  Sets ofMatrix(const Field& matrix, int depth);
  Sets ofMerge(const Field& merge, int depth);

  /// Adds the parameters that describe a folder, or a file in it.
  Node withPath(const Node& set, const Field& git, const std::string& folder, std::string_view file);
  /// Adds a generator's `values`, which may be templates themselves.
  Sets withValues(Sets sets, const Field& values);
  /// As the set's syntax wants it.
  Node shaped(const Node& nested) { return templates_.areGo() ? nested : flattened(nested); }
  Node flattened(const Node& nested);
  const Node* parsed(const std::string& name, std::string text);

  const Request& request_;
  const Templates& templates_;
  Arena& arena_;
  Followed& result_;
  std::vector<Origin> origins_;
  Node outer_;  ///< In the second generator of a matrix, the set of the first.
};

}  // namespace preroll::targets::gitops
