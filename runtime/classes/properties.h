// Lists of declared properties, which classes and protocols both have.
#pragma once

#include "abi/members.h"

namespace baton {

objc_property_t find_property(PropertyList* head, const char* name);

}  // namespace baton
