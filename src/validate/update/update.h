#pragma once

#include "api/stored.h"
#include "manifest/findings.h"

namespace preroll::validate {

/// An object as it is stored before and after an apply. Findings point into the manifest.
struct Update {
  const api::Server& server;
  Object before;
  Object after;
  Findings& findings;

  /// What differs at or below a path.
  std::vector<api::Difference> changes(const FieldPath& path) const;
  /// The manifest's field at a path of `after`.
  Field written(const FieldPath& path) const { return fieldAt(*findings.object().root, path); }

  Field written(PathLiteral path) const { return fieldAt(*findings.object().root, path); }
  void refuse(const FieldPath& path, std::string message, std::string_view help) const;
  /// Reports a change as one that the server does not allow.
  void refuse(const api::Difference& change, std::string_view help) const;
  /// Refuses every change at or below `path`.
  void freeze(const FieldPath& path, std::string_view help) const;
};

/// Fields that may not change, or only in certain ways, once the object exists.
void checkImmutableFields(const Update& update);

// The kinds whose rules are more than a list of fields.
void checkPodUpdate(const Update& update);
void checkJobUpdate(const Update& update);
void checkServiceUpdate(const Update& update);
void checkClaimUpdate(const Update& update);
void checkVolumeUpdate(const Update& update);
void checkDataUpdate(const Update& update);

/// What comes of fields that the merge keeps though the manifest drops them.
void checkMerge(const Update& update);

}  // namespace preroll::validate
