#include "manual.h"

#include <objc/BatonObject.h>
#include <objc/objc-arc.h>

#if defined(__aarch64__)
#define MARKER() __asm__ volatile("mov x29, x29")
#elif defined(__i386__)
#define MARKER() __asm__ volatile("movl %ebp, %ebp")
#else
#define MARKER() (void)0
#endif

id manual_make(Class cls) { return [[cls new] autorelease]; }

id manual_retain_autorelease(id object) { return objc_retainAutorelease(object); }

unsigned long manual_add_to_pool(Class cls) {
  [[cls new] autorelease];
  return objc_arc_autorelease_count_np();
}

unsigned long manual_unsafe_claim(id (*make)(void)) {
  id object = make();
  MARKER();
  objc_unsafeClaimAutoreleasedReturnValue(object);
  return objc_arc_autorelease_count_np();
}

unsigned long manual_claim_and_release(id (*make)(void)) {
  id object = make();
  MARKER();
  objc_release(objc_claimAutoreleasedReturnValue(object));
  return objc_arc_autorelease_count_np();
}

static id substitute;

// Its tail call makes the claim return to the very site that the sniffer predicted.
__attribute__((noinline)) id claim_substitute(id object) {
  __asm__ volatile("" : : "r"(object));
  return objc_retainAutoreleasedReturnValue(substitute);
}

unsigned long manual_claim_other(id (*make)(void), id other) {
  substitute = other;
  id object = make();
  MARKER();
  objc_release(claim_substitute(object));
  return objc_arc_autorelease_count_np();
}
