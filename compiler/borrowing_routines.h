// The routines that borrowing.cpp calls. routines.cpp includes this after its own.
#pragma once

namespace baton::fast {

// Whether a retain of the object runs none of the program's code. While the link is closed, that is
// known of no object in memory.
ROUTINE bool baton_is_plain(Object* object) {
  return !object || is_counted(object) || is_small(object);
}

HERE bool baton_is_plain_here(Object* object) {
  if (!object || is_counted(object)) [[likely]]
    return true;
  return is_small(object);
}

// Keeps a promise, and says whether the caller now has a count of the result. If not, it is plain.
ROUTINE bool baton_take_or_borrow(Object* result) {
  if (baton_take_here(result)) return true;
  if (baton_is_plain_here(result)) [[likely]]
    return false;
  objc_retain(result);
  return true;
}

HERE bool baton_take_or_borrow_here(Object* result) {
  if (result && is_counted(result)) [[likely]]
    return baton_take_here(result);
  return baton_take_or_borrow(result);
}

}  // namespace baton::fast
