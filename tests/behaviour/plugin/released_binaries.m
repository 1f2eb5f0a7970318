// Code in the shape that the plugin emitted for layout version 1, with that version's own numbers.
// Its link is refused, so it calls the runtime for everything. It must still hand objects off.
#include "tracked.h"

typedef struct {
  uintptr_t gate;
  uintptr_t other_fields[9];
} Link;

void objc_openFastPaths_np(unsigned version, Link* link, const void* methods, size_t method_count);

#ifdef __x86_64__
#define PROMISE(result) __asm__ volatile(".byte 0xa9, 0x01, 0x4c, 0x70, 0xba" : "+a"(result))
#else
#define PROMISE(result)                                \
  do {                                                 \
    register id kept __asm__("x0") = (result);         \
    __asm__ volatile(".inst 0xd297403f" : "+r"(kept)); \
    (result) = kept;                                   \
  } while (0)
#endif

#define ROUTINE __attribute__((noinline)) static

static Link image_link = {.gate = UINTPTR_MAX};

// The gate keeps each routine from being a mere jump, which the runtime would take for a stub.
ROUTINE id claim(id result) {
  if (!((uintptr_t)result & SHARED_LOAD(image_link.gate))) return nil;
  return objc_retainAutoreleasedReturnValue(result);
}

ROUTINE bool take(id result) {
  return ((uintptr_t)result & SHARED_LOAD(image_link.gate)) &&
         objc_retainAutoreleasedReturnValue(result);
}

static id kept_object;

// How callees end: with ARC, without it, and in a getter.
static id return_new(void) { return objc_autoreleaseReturnValue([Tracked new]); }
static id autorelease_new(void) { return objc_autorelease([Tracked new]); }
static id return_kept(void) { return objc_retainAutoreleaseReturnValue(kept_object); }

ROUTINE id call_and_claim(id (*volatile callee)(void)) {
  id result = callee();
  PROMISE(result);
  return claim(result);
}

ROUTINE id call_and_take(id (*volatile callee)(void)) {
  id result = callee();
  PROMISE(result);
  CHECK(take(result));
  return result;
}

static void check_hand_off(id (*caller)(id (*)(void))) {
  @autoreleasepool {
    for (int i = 0; i < 4; i++) {
      id object = caller(i % 2 ? return_new : autorelease_new);
      CHECK_EQ(pooled(), 0);
      objc_release(object);
      CHECK_EQ(take_deaths(), 1);
    }
    kept_object = [Tracked new];
    CHECK(caller(return_kept) == kept_object);
    CHECK_EQ(pooled(), 0);
    CHECK_EQ(count_of(kept_object), 2);
    objc_release(kept_object);
    objc_release(kept_object);
    CHECK_EQ(take_deaths(), 1);
  }
}

TEST(a_claim_keeps_its_hand_off) { check_hand_off(call_and_claim); }
TEST(a_borrower_keeps_its_hand_off) { check_hand_off(call_and_take); }

TEST(the_link_is_refused) {
  objc_openFastPaths_np(1, &image_link, NULL, 0);
  CHECK(image_link.gate == UINTPTR_MAX);
  for (size_t i = 0; i < 9; i++) CHECK_EQ(image_link.other_fields[i], 0);
}
