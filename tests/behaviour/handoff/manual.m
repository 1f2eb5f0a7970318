#include "manual.h"

#include <objc/BatonObject.h>
#include <objc/objc-arc.h>

#include "marker.h"

id manual_make(Class cls) { return [[cls new] autorelease]; }

__attribute__((disable_tail_calls)) id manual_return(Class cls) {
  return objc_autoreleaseReturnValue([cls new]);
}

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

// The claim's address stays in a register that calls preserve, as in what rustc emits.
unsigned long manual_claim_in_loop(id (*make)(void), id (*claim)(id), int turns) {
  while (turns-- > 0) {
    id object = make();
    MARKER();
    objc_release(claim(object));
  }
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
