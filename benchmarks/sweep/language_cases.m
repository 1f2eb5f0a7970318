// What the compiler calls for accessors, blocks and exceptions.
#include <Block.h>
#include <Block_private.h>

#include "shapes.h"
#include "specimens.h"

typedef void CopyHelper(void* destination, const void* source);

// No header declares these.
id objc_getProperty(id, SEL, ptrdiff_t offset, BOOL is_atomic);
void objc_setProperty(id, SEL, ptrdiff_t offset, id value, BOOL is_atomic, BOOL copies);
void objc_setProperty_atomic(id, SEL, id value, ptrdiff_t offset);
void objc_setProperty_atomic_copy(id, SEL, id value, ptrdiff_t offset);
void objc_setProperty_nonatomic(id, SEL, id value, ptrdiff_t offset);
void objc_setProperty_nonatomic_copy(id, SEL, id value, ptrdiff_t offset);
void objc_getPropertyStruct(void*, const void*, ptrdiff_t size, BOOL is_atomic, BOOL is_strong);
void objc_setPropertyStruct(void*, const void*, ptrdiff_t size, BOOL is_atomic, BOOL is_strong);
void objc_copyPropertyStruct(void*, const void*, ptrdiff_t size, BOOL is_atomic, BOOL is_strong);
void objc_getCppObjectAtomic(void*, const void*, CopyHelper* helper);
void objc_setCppObjectAtomic(void*, const void*, CopyHelper* helper);
void objc_copyCppObjectAtomic(void*, const void*, CopyHelper* helper);

#define HELD_OFFSET ((char*)&HELD - (char*)it->object)
#define FRAME(object) (&((Specimen*)(object))->frame)

// Alternates, since a runtime may notice that nothing changes.
#define NEXT_VALUE (HELD == it->value ? it->slot : it->value)
#define SETTER(function, ...)                                 \
  STAGED(#function, "", PLAIN, it->slot = [Specimen new],     \
         DO(function(it->object, it->selector, __VA_ARGS__)), \
         HELD && has_count(HELD, 2) && has_count(NEXT_VALUE, 1))
#define FRAME_COPY(function, ...)                                        \
  STAGED(#function, "", PLAIN, (FRAME(it->value)->height = 2) > 0,       \
         DO(function(FRAME(it->object), FRAME(it->value), __VA_ARGS__)), \
         FRAME(it->object)->height == 2)

static void copy_frame(void* destination, const void* source) {
  *(Frame*)destination = *(const Frame*)source;
}

GIVEN("objc_getProperty", "atomic", OBJECTS | POOLED, HELD = it->value,
      objc_getProperty(it->object, it->selector, HELD_OFFSET, YES) == it->value)
GIVEN("objc_getProperty", "nonatomic", PLAIN | POOLED, HELD = it->value,
      objc_getProperty(it->object, it->selector, HELD_OFFSET, NO) == it->value)
SETTER(objc_setProperty, HELD_OFFSET, NEXT_VALUE, YES, NO)
SETTER(objc_setProperty_atomic, NEXT_VALUE, HELD_OFFSET)
SETTER(objc_setProperty_atomic_copy, NEXT_VALUE, HELD_OFFSET)
SETTER(objc_setProperty_nonatomic, NEXT_VALUE, HELD_OFFSET)
SETTER(objc_setProperty_nonatomic_copy, NEXT_VALUE, HELD_OFFSET)
FRAME_COPY(objc_getPropertyStruct, sizeof(Frame), YES, NO)
FRAME_COPY(objc_setPropertyStruct, sizeof(Frame), YES, NO)
FRAME_COPY(objc_copyPropertyStruct, sizeof(Frame), YES, NO)
FRAME_COPY(objc_getCppObjectAtomic, copy_frame)
FRAME_COPY(objc_setCppObjectAtomic, copy_frame)
FRAME_COPY(objc_copyCppObjectAtomic, copy_frame)

typedef id (^Block)(id receiver);

static Block heap_block(id object) {
  return Block_copy(^id(id receiver) {
    return receiver ? object : nil;
  });
}

static Block heap_block_with_variable(id object) {
  __block id variable = object;
  return Block_copy(^id(id receiver) {
    return receiver ? variable : nil;
  });
}

static bool runs_and_is_released(Block block, id object) {
  return block(object) == object && DO(Block_release(block));
}

#define BLOCK() (it->slot = (id)heap_block(it->object))
#define BLOCK_IMP() (it->memory = (void*)imp_implementationWithBlock(it->slot))
#define COPY_AND_RELEASE "_Block_copy+_Block_release"

STAGED(COPY_AND_RELEASE "+_Block_object_assign+_Block_object_dispose", "object", PLAIN, true,
       runs_and_is_released(heap_block(it->object), it->object), has_count(it->object, 1))
CASE(COPY_AND_RELEASE "+_Block_object_assign+_Block_object_dispose", "variable", PLAIN,
     runs_and_is_released(heap_block_with_variable(it->object), it->object))
GIVEN(COPY_AND_RELEASE, "heap", PLAIN, BLOCK(),
      runs_and_is_released(_Block_copy(it->slot), it->object))
GIVEN("objc_retainBlock+objc_release", "heap", PLAIN, BLOCK(), released(objc_retainBlock(it->slot)))
GIVEN("_Block_tryRetain+_Block_release", "", PLAIN, BLOCK(),
      _Block_tryRetain(it->slot) && DO(_Block_release(it->slot)))
GIVEN("_Block_isDeallocating", "", PLAIN, BLOCK(), !_Block_isDeallocating(it->slot))
GIVEN("_Block_has_signature", "", PLAIN, BLOCK(), _Block_has_signature(it->slot))
GIVEN("_Block_signature", "", PLAIN, BLOCK(), _Block_signature(it->slot)[0] == '@')
GIVEN("block_getType_np", "", PLAIN, BLOCK(), block_getType_np(it->slot)[0] == '@')
GIVEN("block_copyIMPTypeEncoding_np", "", PLAIN, BLOCK(),
      freed(block_copyIMPTypeEncoding_np(it->slot)))
GIVEN("imp_implementationWithBlock+imp_removeBlock", "", PLAIN, BLOCK(),
      BLOCK_IMP() && imp_removeBlock((IMP)it->memory))
STAGED("imp_implementationWithBlock", "kept", PLAIN | OBJECTS | ONCE, BLOCK(), BLOCK_IMP(),
       CALL_AS(Getter, it->memory)(it->value, it->selector) == it->object)
GIVEN("imp_implementationWithBlock", "call", PLAIN, BLOCK() && BLOCK_IMP(),
      CALL_AS(Getter, it->memory)(it->value, it->selector) == it->object)
GIVEN("imp_getBlock", "", PLAIN | OBJECTS, BLOCK() && BLOCK_IMP(),
      imp_getBlock((IMP)it->memory) == it->slot)

// Each frame has a cleanup, at which the unwinder must stop.
__attribute__((noinline)) static void throw_through(size_t frames, id object, size_t* cleanups) {
  if (frames == 0) @throw object;
  @try {
    throw_through(frames - 1, object, cleanups);
  } @finally {
    ++*cleanups;
  }
}

static bool is_caught(size_t frames, id object) {
  size_t cleanups = 0;
  @try {
    throw_through(frames, object, &cleanups);
  } @catch (SelfCounted* unrelated) {
    return false;
  } @catch (Specimen* caught) {
    return caught == object && cleanups == frames;
  }
  return false;
}

CASE("objc_exception_throw+objc_begin_catch+objc_end_catch+__gnustep_objc_personality_v0", "",
     DEPTH | POOLED, is_caught(0, it->object))
CASE("objc_exception_throw+objc_exception_rethrow", "", FRAMES | POOLED,
     is_caught(it->size, it->object))
