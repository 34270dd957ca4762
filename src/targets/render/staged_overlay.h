#pragma once

#include <map>
#include <optional>
#include <string>

#include "system/process.h"
#include "targets/discovery/kustomizations.h"
#include "targets/discovery/patterns.h"
#include "targets/options.h"

namespace preroll::targets {

/// Files by their paths in a folder that is yet to be made.
using StagedFiles = std::map<std::string, std::string>;

inline constexpr std::string_view withoutRestrictions = "--load-restrictor=LoadRestrictionsNone";

/// `kustomize build` of a folder, with the flags that its kustomization needs. `kubernetesVersion` is for helm.
Invocation kustomizeCommand(const std::string& folder, const References& references,
                            const std::string& kubernetesVersion);

/// Stands for all that the command's output depends on, wherever its folder lies among the files.
std::string questionOf(const StagedFiles& files, const Invocation& command);

/// Throws LeftOut if there is a Selection, and it does not want that target. `question` stands for all its inputs.
void requireOverlay(const std::string& target, const StagedFiles& files, const References& references,
                    const std::string& question, const LoadOptions& options);

/// The output of `kustomize build` for one folder among the files, run once for equal inputs. Throws Failure, in which
/// `prefix` is cut from the files' names.
std::string buildFiles(const StagedFiles& files, Invocation command, const LoadOptions& options,
                       const std::string& prefix = "");

/// A kustomization with all that it reads, to be built in a temporary folder. So it can be edited as Flux and Argo CD
/// do, can have its remote bases from this disk, and can read nothing but what was gathered.
class StagedOverlay {
 public:
  /// `edited` takes the place of the folder's own kustomization, if it is given.
  StagedOverlay(const Checkout& checkout, const std::string& folder, const Field& edited);

  const References& references() const { return references_; }

  /// Reads the files, but for those that `hidden` hides. A remote base that is not on this disk is left to kustomize if
  /// the network is allowed, and else left out. `here` is the repository that is being read. Throws Failure.
  void gather(const Patterns& hidden, const Checkout& here, const LoadOptions& options);

  /// The addresses of the bases that were left out.
  const std::vector<std::string>& leftOut() const { return leftOut_; }

  /// Throws Failure with kustomize's complaint, or LeftOut.
  std::string build(const std::string& target, const std::string& kubernetesVersion, const LoadOptions& options) const;

 private:
  /// Its files go below `place`.
  void gather(const std::string& place, const Patterns& hidden, const Checkout& here, const LoadOptions& options,
              int depth);
  /// The path among the files that is to take the place of an address; nothing if it is not on this disk.
  std::optional<std::string> gatherBase(const std::string& address, const std::string& place, const Checkout& here,
                                        const LoadOptions& options, int depth);

  Checkout checkout_;
  std::string folder_;
  std::string edited_;  ///< As text; empty if the folder's own holds.
  References references_;
  StagedFiles files_;
  std::vector<std::string> leftOut_;
};

}  // namespace preroll::targets
