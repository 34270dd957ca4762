#pragma once

#include "validate/server/checker.h"

namespace preroll::validate::server {

/// The object's own metadata. `nameFormat` is its kind's rule for names.
void checkMetadata(Checker& check, const Format& nameFormat);

/// `strict` also refuses a name without a domain, unless Kubernetes itself defines it.
void checkFinalizers(Checker& check, const Field& finalizers, bool strict);

/// A limit on the object's name that is tighter than its format's. `because` completes the message.
void checkNameLength(Checker& check, std::size_t most, std::string_view because);

/// A name that the server checks as it would a generateName, and that may therefore end in '-'.
void checkNamePrefix(Checker& check, const Field& field, const Format& format);

}  // namespace preroll::validate::server
