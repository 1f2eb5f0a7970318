// What libdispatch does with its pool hooks around a worker's turn.
#include "dispatch_stand_in.h"

#include <stddef.h>

STAND_IN void* (*_dispatch_begin_NSAutoReleasePool)(void);
STAND_IN void (*_dispatch_end_NSAutoReleasePool)(void*);

void stand_in_work(void (*work)(void)) {
  void* pool = _dispatch_begin_NSAutoReleasePool ? _dispatch_begin_NSAutoReleasePool() : NULL;
  work();
  if (_dispatch_end_NSAutoReleasePool) _dispatch_end_NSAutoReleasePool(pool);
}

void stand_in_set_hooks(void* (*begin)(void), void (*end)(void*)) {
  _dispatch_begin_NSAutoReleasePool = begin;
  _dispatch_end_NSAutoReleasePool = end;
}
