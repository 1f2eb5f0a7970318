// Keeping blocks beyond their scope, and reading their types.
#ifndef BATON_OBJC_BLOCKS_RUNTIME_H
#define BATON_OBJC_BLOCKS_RUNTIME_H
#if defined(__clang__) && !defined(__OBJC_RUNTIME_INTERNAL__)
#pragma clang system_header
#endif

#include <stdbool.h>

#include "Availability.h"

OBJC_EXTERN_C_BEGIN

/// Moves a stack block to the heap, or retains one that is there. A global block is left alone.
OBJC_PUBLIC void* _Block_copy(const void* block);
/// Balances _Block_copy().
OBJC_PUBLIC void _Block_release(const void* block);

/// The same two, without the need for casts.
#define Block_copy(...) ((__typeof(__VA_ARGS__))_Block_copy((const void*)(__VA_ARGS__)))
#define Block_release(...) _Block_release((const void*)(__VA_ARGS__))

/// Whether the compiler recorded the block's types.
OBJC_PUBLIC bool _Block_has_signature(void* block);
/// The encodings of the result, the block itself and the parameters; null if not recorded.
OBJC_PUBLIC const char* _Block_signature(void* block);
/// The same as _Block_signature().
OBJC_PUBLIC const char* block_getType_np(const void* block) OBJC_NONPORTABLE;

OBJC_EXTERN_C_END

#endif
