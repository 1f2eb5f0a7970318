// What cannot be done without assembly ends in a message that names it.
#include <objc/hooks.h>

#include "answers.h"
#include "sending.h"
#include "tracked.h"

#ifdef __GNUSTEP_MSGSEND__
#error "Programs take this to mean that there are messengers"
#endif

typedef struct {
  long numbers[8];
} Wide;

#define CALL(Result, function, first, second) \
  ((Result(*)(void*, void*))(void*)(function))(first, second)

static IMP give_one(id receiver, SEL selector) { return (IMP)answer_1; }

FATAL_TEST(send, "objc_msgSend cannot send self: .*objc_msg_lookup") {
  CALL(id, objc_msgSend, [Tracked new], @selector(self));
}

FATAL_TEST(send_stret, "objc_msgSend_stret cannot send wide: ") {
  CALL(Wide, objc_msgSend_stret, [Tracked new], @selector(wide));
}

FATAL_TEST(send_fpret, "objc_msgSend_fpret cannot send real: ") {
  CALL(long double, objc_msgSend_fpret, nil, @selector(real));
}

FATAL_TEST(send_fp2ret, "objc_msgSend_fp2ret cannot send complex: ") {
  CALL(_Complex long double, objc_msgSend_fp2ret, nil, @selector(complex));
}

FATAL_TEST(send_super, "objc_msgSendSuper cannot send self: .*objc_msg_lookup_super") {
  struct objc_super super = {[Tracked new], [BatonObject class]};
  CALL(id, objc_msgSendSuper, &super, @selector(self));
}

FATAL_TEST(send_super_stret, "objc_msgSendSuper_stret cannot send wide: ") {
  struct objc_super super = {[Tracked new], [BatonObject class]};
  CALL(Wide, objc_msgSendSuper_stret, &super, @selector(wide));
}

FATAL_TEST(invoke, "method_invoke: .*method_getImplementation") {
  CALL(id, method_invoke, [Tracked new], class_getInstanceMethod([Tracked class], @selector(self)));
}

FATAL_TEST(invoke_stret, "method_invoke_stret: ") { CALL(Wide, method_invoke_stret, nil, NULL); }

FATAL_TEST(call_of_the_forwarder, "_objc_msgForward cannot forward -.Tracked number.") {
  __objc_msg_forward2 = give_one;
  CALL(int, _objc_msgForward, [Tracked new], @selector(number));
}

FATAL_TEST(call_of_its_twin, "_objc_msgForward_stret cannot forward [+].Tracked wide.") {
  __objc_msg_forward2 = give_one;
  CALL(Wide, _objc_msgForward_stret, [Tracked class], @selector(wide));
}

FATAL_TEST(kept_imp, "a missing method's IMP cannot forward -.Tracked number.") {
  id object = [Tracked new];
  const IMP kept = objc_msg_lookup(object, @selector(number));
  __objc_msg_forward2 = give_one;
  CALL(int, kept, object, @selector(number));
}

FATAL_TEST(unrecognized_with_a_hidden_pointer, "Tracked wide.: unrecognized selector") {
  id object = [Tracked new];
  CALL(Wide, objc_msg_lookup(object, @selector(wide)), object, @selector(wide));
}

#ifndef HAS_TRAMPOLINE_TEMPLATES
FATAL_TEST(block_with_a_real_argument, "imp_implementationWithBlock: .* has the types v.*d") {
  imp_implementationWithBlock(^(id self, double real){
  });
}

FATAL_TEST(block_with_a_record_result, "imp_implementationWithBlock: .* has the types .*=.8") {
  imp_implementationWithBlock(^(id self) {
    return (Wide){{0}};
  });
}

FATAL_TEST(block_with_seven_arguments, "imp_implementationWithBlock: .* at most 6 arguments") {
  imp_implementationWithBlock(^(id self, int a, int b, int c, int d, int e, int f, int g){
  });
}
#endif
