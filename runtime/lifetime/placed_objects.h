// Objects in memory of the user's choosing (objc_constructInstance). There is no room before them,
// so their count words live in a table, and their classes carry class_flag::placed.
#pragma once

#include "classes/objects.h"

namespace baton {

// Locks: none held, for all of these.
void add_placed_object(id object, Class cls);
// False if the object is not a placed one.
bool remove_placed_object(id object);
// Before any object is given another class.
void move_placed_object(id object, Class new_class);

const void* find_counted_stand_in(id object);

// The address that the object's count word precedes: mostly the object itself.
inline const void* counted_address(id object) {
  return isa_of(object)->has(class_flag::placed) ? find_counted_stand_in(object) : object;
}

}  // namespace baton
