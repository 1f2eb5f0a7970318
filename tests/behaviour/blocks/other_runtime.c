// A small blocks runtime in the manner of libdispatch's: the count is in the flags, in steps of
// two.
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum { DYING = 1, ONE = 2, COUNT = 0xfffe, ON_HEAP = 1 << 24, HELPERS = 1 << 25, GLOBAL = 1 << 28 };
enum { OBJECT = 3, BLOCK = 7, VARIABLE = 8 };

typedef struct {
  unsigned long reserved, size;
  void (*copy)(void*, const void*);
  void (*dispose)(void*);
} Descriptor;

typedef struct {
  void* isa;
  uint32_t flags, reserved;
  void* invoke;
  const Descriptor* descriptor;
} Block;

typedef struct Variable {
  void* isa;
  struct Variable* forwarding;
  uint32_t flags, size;
  void (*copy)(struct Variable*, struct Variable*);
  void (*dispose)(struct Variable*);
} Variable;

typedef struct {
  size_t size;
  void (*retain)(const void*);
  void (*release)(const void*);
} Callbacks;

void *_NSConcreteStackBlock[32], *_NSConcreteGlobalBlock[32], *_NSConcreteMallocBlock[32];
static Callbacks callbacks;

void _Block_use_RR2(const Callbacks* given) { callbacks = *given; }

static void* duplicate(const void* original, size_t size) {
  void* copy = malloc(size);
  if (!copy) abort();
  return memcpy(copy, original, size);
}

void* _Block_copy(const void* argument) {
  Block* block = (Block*)argument;
  if (!block || block->flags & GLOBAL) return block;
  if (block->flags & ON_HEAP) {
    block->flags += ONE;
    return block;
  }
  Block* copy = duplicate(block, block->descriptor->size);
  copy->isa = _NSConcreteMallocBlock;
  copy->flags |= ON_HEAP | ONE;
  if (block->flags & HELPERS) block->descriptor->copy(copy, block);
  return copy;
}

void _Block_release(const void* argument) {
  Block* block = (Block*)argument;
  if (!block || !(block->flags & ON_HEAP)) return;
  block->flags -= ONE;
  if (block->flags & COUNT) return;
  block->flags |= DYING;
  if (block->flags & HELPERS) block->descriptor->dispose(block);
  free(block);
}

static Variable* keep_variable(Variable* variable) {
  if (!(variable->forwarding->flags & ON_HEAP)) {
    Variable* copy = duplicate(variable, variable->size);
    copy->flags |= ON_HEAP | ONE;
    variable->forwarding = copy->forwarding = copy;
    if (variable->flags & HELPERS) variable->copy(copy, variable);
  }
  variable->forwarding->flags += ONE;
  return variable->forwarding;
}

void _Block_object_assign(void* destination, const void* source, int kind) {
  const void** field = (const void**)destination;
  *field = kind == BLOCK      ? _Block_copy(source)
           : kind == VARIABLE ? keep_variable((Variable*)source)
                              : source;
  if (kind == OBJECT && callbacks.retain) callbacks.retain(source);
}

void _Block_object_dispose(const void* captured, int kind) {
  if (kind == BLOCK) _Block_release(captured);
  if (kind == OBJECT && callbacks.release) callbacks.release(captured);
  if (kind != VARIABLE) return;
  Variable* variable = ((const Variable*)captured)->forwarding;
  if (!(variable->flags & ON_HEAP)) return;
  variable->flags -= ONE;
  if (variable->flags & COUNT) return;
  if (variable->flags & HELPERS) variable->dispose(variable);
  free(variable);
}
