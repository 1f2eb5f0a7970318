// The memory layout of blocks, for libraries such as libdispatch that look inside them.
#ifndef __LIBOBJC_BLOCKS_PRIVATE_H_INCLUDED__
#define __LIBOBJC_BLOCKS_PRIVATE_H_INCLUDED__
#if defined(__clang__) && !defined(__OBJC_RUNTIME_INTERNAL__)
#pragma clang system_header
#endif

#include <stdbool.h>

#include "Availability.h"

OBJC_EXTERN_C_BEGIN

/// What all blocks from one literal share. Without bit 25 of the block's flags the two helpers are
/// absent and `encoding` takes their place; without bit 30 `encoding` is absent.
struct Block_descriptor {
  unsigned long int reserved;
  unsigned long int size;  ///< Of the block, captures included.
  void (*copy_helper)(void* dst, void* src);
  void (*dispose_helper)(void* src);
  const char* encoding;
};

/// The start of a block. Its captures follow.
struct Block_layout {
  void* isa;
  int flags;
  int reserved;                ///< Belongs to the runtime.
  void (*invoke)(void*, ...);  ///< Takes the block, then its parameters.
  struct Block_descriptor* descriptor;
};

/// An early layout that old versions of libdispatch still name.
struct Block_basic {
  void* isa;
  int Block_flags;
  int Block_size;
  void (*Block_invoke)(void*);
  void (*Block_copy)(void* dst, void* src);
  void (*Block_dispose)(void*);
};

/// Whether the last reference to a heap block has gone.
OBJC_PUBLIC bool _Block_isDeallocating(const void* block);
/// Retains a heap block unless its last reference has gone, and says whether it did.
OBJC_PUBLIC bool _Block_tryRetain(const void* block);

OBJC_EXTERN_C_END

#endif
