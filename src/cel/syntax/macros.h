#pragma once

#include "cel/syntax/expression.h"

namespace preroll::cel {

/// Turns a call that does not evaluate all its arguments first into the operator that it stands for, and gives whether
/// it was one. Throws Fault for arguments that the macro cannot take.
bool expandMacro(Expression& call, bool isMember);

}  // namespace preroll::cel
