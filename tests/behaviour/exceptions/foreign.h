// An exception of a language that is neither Objective-C nor C++.
#pragma once

#include <unwind.h>

#include "pool_test.h"

enum { FOREIGN_CLASS = 42 };

OBJC_EXTERN_C_BEGIN

extern int foreign_deletions;
void throw_foreign(void);

// While on, foreign and C++ exceptions are boxed for `@catch (Failure*)`.
void set_boxing(BOOL on);
// Catches what `body` throws in a box, and throws that, by `@throw;` or by -rethrow.
void call_and_rethrow_box(void (*body)(void), BOOL by_message);
// Gives such a box.
id call_and_keep_box(void (*body)(void));

OBJC_EXTERN_C_END
