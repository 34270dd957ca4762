#pragma once

#include "validate/server/checker.h"

namespace preroll::validate::server {

/// What holds a pod spec, which changes some of its rules.
enum class PodOwner { none, podTemplate, controller, statefulSet, job };

/// A Pod, or the `template` of anything else. `claimTemplates` are a StatefulSet's, and count as volumes.
void checkPod(Checker& check, const Field& pod, PodOwner owner, const Field& claimTemplates = {});
/// The part of that which older servers leave out for a StatefulSet.
void checkPodSpec(Checker& check, const Field& pod, PodOwner owner, const Field& claimTemplates);

/// What the parts of one pod spec need to know of each other.
struct PodContext {
  Field spec;
  Field annotations;
  PodOwner owner;
  EntryIndex volumes;
  EntryIndex resourceClaims;
  EntryIndex missingVolumes;    ///< Already reported.
  bool volumesAreKnown = true;  ///< False if a fault may hide a volume's name.
};

enum class ContainerRole { regular, init };

template <typename Visit>
void forEachContainer(const Field& podSpec, Visit visit) {
  for (const Field container : podSpec["containers"].items()) visit(container, ContainerRole::regular);
  for (const Field container : podSpec["initContainers"].items()) visit(container, ContainerRole::init);
}

/// That `name` is one of the pod's containers or init containers.
void checkContainerIsDeclared(Checker& check, const Field& podSpec, const Field& field, std::string_view name, Aim aim);
/// A name that stands in `field`, or in its key, for something that is declared elsewhere.
struct Reference {
  Field field;
  std::string_view name;
  Aim aim = Aim::value;
};

/// Reports a reference that names no item of the `declarations`, which stand under `where`. `lack` is what the message
/// starts with, such as "the pod has no volume".
void reportUndeclared(Checker& check, const Reference& reference, std::string_view lack,
                      std::initializer_list<Field> declarations, std::string_view where);

void checkContainers(Checker& check, PodContext& pod);
void checkProbesAndHooks(Checker& check, const PodContext& pod, const Field& container, ContainerRole role);

void checkEnvironment(Checker& check, PodContext& pod, const Field& container);
enum class DownwardUse { variable, file };
/// A `fieldRef` or `resourceFieldRef`.
void checkDownwardSource(Checker& check, const Field& source, DownwardUse use);

/// Fills in the context's volumes.
void checkVolumes(Checker& check, PodContext& pod, const Field& claimTemplates);
/// The volume that `name` refers to; reports it, and gives an absent field, if there is none.
Field findVolume(Checker& check, PodContext& pod, const Field& name);
void checkMounts(Checker& check, PodContext& pod, const Field& container);

void checkPodSecurity(Checker& check, const PodContext& pod);
/// Those that the server reads, such as the old seccomp and AppArmor ones.
void checkPodAnnotations(Checker& check, const PodContext& pod);
/// What `os.name` rules out, and the options for Windows.
void checkPodPlatform(Checker& check, const PodContext& pod);

}  // namespace preroll::validate::server
