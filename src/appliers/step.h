#pragma once

#include <string>
#include <vector>

#include "api/handling.h"
#include "appliers/pairing.h"
#include "manifest/delivery.h"

namespace preroll::appliers {

/// How an applier talks to the server.
struct Method {
  ApplierName applier;
  api::ApplyMode mode;
  std::string_view fieldManager;
  bool refusesUnknownFields = true;
  bool keepsLastApplied = false;  ///< It copies each manifest into an annotation.
  bool forcesConflicts = false;   ///< It takes fields over from other managers.
};

enum class Operation : std::uint8_t {
  apply,     ///< Creates the object, or merges the manifest into it.
  force,     ///< The same, but deletes it and makes it anew if the server refuses the update.
  recreate,  ///< Deletes it, if it is there, and creates it.
  replace,   ///< Puts the manifest in its place, with no merge.
  skip,
  prune,
  orphan,
};

/// Something that goes wrong because of who applies an object, or when.
struct Objection {
  RuleId rule;
  Field field;
  std::string message;
  std::string help;
  bool isCertain = true;  ///< If not, it is at most a warning.
};

/// What an applier does about one object.
struct Step : Pair {
  const Method* method = nullptr;
  Operation operation = Operation::apply;
  api::Phase phase = api::Phase::main;
  bool exists = false;  ///< `before` is in the cluster. A hook may have come and gone.
  bool isHook = false;
  bool isTransient = false;          ///< A hook that is deleted once it has succeeded.
  bool generatesName = false;        ///< `generateName` will do for a name.
  bool goesWithHolder = false;       ///< Its Namespace or its CRD is deleted.
  std::int32_t weight = 0;           ///< Orders the steps of a phase: a hook's weight, or a sync wave.
  const Object* recorded = nullptr;  ///< The manifest that was applied last, where the applier keeps it elsewhere.
  /// The fields of these keep the values that they have in the cluster.
  std::vector<const IgnoredFields*> ignored = {};
  std::vector<Objection> objections = {};

  const Object& object() const { return after != nullptr ? *after : *before; }
  bool isSent() const { return after != nullptr && operation < Operation::skip; }
};

}  // namespace preroll::appliers
