// Where instance variables lie. Locks: classes.
#pragma once

#include "abi/class.h"

namespace baton {

// Places the ivars of a compiled class, or of one without any, after those of its superclass.
void lay_out_ivars(Class cls);

}  // namespace baton
