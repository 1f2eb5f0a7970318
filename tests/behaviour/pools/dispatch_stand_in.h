// A library with libdispatch's pool hooks. tests/foundation/ has the real one.
#pragma once

#if defined(_WIN32) && defined(BUILDING_STAND_IN)
#define STAND_IN __declspec(dllexport)
#else
#define STAND_IN
#endif

STAND_IN void stand_in_work(void (*work)(void));
STAND_IN void stand_in_set_hooks(void* (*begin)(void), void (*end)(void*));
