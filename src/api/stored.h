#pragma once

#include <optional>
#include <string>
#include <vector>

#include "api/server.h"
#include "manifest/arena.h"
#include "manifest/object.h"

namespace preroll::api {

// The trees that these return live in `arena` and in their inputs. Values that came from a manifest keep their
// positions. They accept any input, valid or not.

/// The object as the server would store it on creation: defaults filled in; nulls, empty values that equal absent
/// ones and fields behind a closed gate dropped; quantities in canonical form.
Object asStored(const Object& object, const Server& server, Arena& arena);

inline constexpr std::string_view lastAppliedAnnotation = "kubectl.kubernetes.io/last-applied-configuration";

/// Whether an object was read from a cluster.
bool isLive(const Object& object);

/// What identifies a list's item, given a Shape's `mergeKey` or `uniqueBy`: `53/UDP`.
std::string itemKey(const Field& item, std::string_view keys);

struct Difference {
  FieldPath path;
  FieldPath label;  ///< For people, below the compared subtree and with items by name: `containers[web].image`.
  Field before;     ///< Either may be absent.
  Field after;
};

/// Whether `1Gi` equals `1073741824`: Deployments compare values, StatefulSets text.
enum class Quantities { byValue, byText };

/// Where two subtrees of stored objects differ, leaf by leaf. `path` is the subtrees' own, such as "spec.template".
/// A named item that comes or goes is one difference; so is a list of scalars, and a list whose order changes.
std::vector<Difference> differences(const Field& before, const Field& after, const FieldPath& path,
                                    Quantities quantities);

}  // namespace preroll::api
