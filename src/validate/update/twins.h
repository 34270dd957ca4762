#pragma once

#include "validate/update/update.h"

namespace preroll::validate {

/// Server-side apply cannot write two items with one key, so where the old object has them, they are certain to
/// belong to another field manager. Reports a manifest that names such an item. The kind must be a built-in one.
void checkOldTwins(const Update& update);

}  // namespace preroll::validate
