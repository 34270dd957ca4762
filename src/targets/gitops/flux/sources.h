#pragma once

#include "targets/discovery/patterns.h"
#include "targets/gitops/request.h"

namespace preroll::targets::gitops {

/// The files that one of Flux's sources gives.
struct Artifact {
  Checkout checkout;
  Patterns hidden;  ///< What the source leaves out.
};

/// The source that a `sourceRef` or a `chartRef` of `holder` names; null if no target has it.
const Object* findSource(const Field& reference, const Object& holder, const Root& root);

/// The files of that source, whose URL and revision become inputs. `wanted` is the path that will be looked for in it.
Artifact artifactOf(const Field& reference, const Object& holder, std::string_view wanted, const Request& request,
                    Followed& result);

/// A path in an artifact. Flux takes one that climbs above the top for one at the top.
std::string pathInArtifact(const Checkout& checkout, std::string_view path);

/// The files that an ArtifactGenerator copies into the artifact of that name.
Checkout generatedArtifact(const Object& generator, std::string_view name, const Request& request, Followed& result);

/// Notes in the root that a Kustomization which lies at `place` shows its source to be this repository.
/// Gives whether the Kustomization applies the place that it lies in.
bool noteBootstrap(const Object& kustomization, const std::string& place, Root& root);

/// Whether the objects that a Kustomization refers to have been found, so that it need not wait for other targets.
bool hasItsReferences(const Object& kustomization, const Root& root);

/// Gives the objects the labels and annotations of a `commonMetadata`, which reach no pod template.
void addCommonMetadata(const Field& common, Manifest& manifest);

}  // namespace preroll::targets::gitops
