#pragma once

#include "admission/plugins/pod_security.h"
#include "cluster/surroundings.h"

namespace preroll::admission {

/// What holds in the namespace of some objects.
struct NamespaceFacts {
  /// `object` is any one of them.
  NamespaceFacts(const Object& object, const cluster::Surroundings& surroundings, const api::Server& server);

  Field labels() const { return Field(*tree)["metadata"]["labels"]; }

  Arena arena{512};
  const Node* tree = nullptr;  ///< The Namespace: the cluster's, with what the manifests add to it.
  bool isKnown = false;        ///< If not, it may have more labels and annotations than `tree`.
  bool isAbsent = false;       ///< The cluster lacks it, and nothing makes it.
  bool lacksAccounts = false;  ///< The apply makes it, so it has no ServiceAccounts but those of the manifests.
  PodSecurity enforced;
  PodSecurity warned;
  std::vector<Object> limitRanges;  ///< As the server stores them.
  std::vector<const Object*> quotas;
};

}  // namespace preroll::admission
