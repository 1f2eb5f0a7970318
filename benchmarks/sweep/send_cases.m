// Sending messages, and looking up the code to send them to.
#include <objc/hooks.h>
#include <objc/slot.h>

#include "shapes.h"
#include "specimens.h"

#pragma clang diagnostic ignored "-Wdeprecated-declarations"

struct objc_slot* objc_slot_lookup_super(struct objc_super* super, SEL selector);
struct objc_slot2* objc_slot_lookup_super2(struct objc_super* super, SEL selector);

typedef Frame (*FrameGetter)(void*, void*);
typedef id (*AnyGetter)(void*, void*);

#define SUPER (&(struct objc_super){it->object, it->cls})
#define LOOKUP(function, imp) CASE(function, "hit", DEPTH | METHODS, (imp) == SELF_IMP)

static IMP forward_to_self(id receiver, SEL selector) {
  (void)receiver;
  (void)selector;
  return SELF_IMP;
}

#define FORWARDED \
  ((__objc_msg_forward2 = forward_to_self) && (it->new_selector = sel_registerName(it->new_name)))

CASE("objc_msgSend", "hit", CLASSES | DEPTH | METHODS | COMPILED, answers(it->object, it->selector))
GIVEN("objc_msgSend", "untyped", METHODS, it->new_selector = sel_registerName(it->member),
      answers(it->object, it->new_selector))
CASE("objc_msgSend", "unsent", CLASSES | DEPTH | METHODS | COMPILED | UNSENT,
     answers(it->cls, @selector(itself)))
CASE("objc_msgSend", "nil", PLAIN, answers(it->slot, it->selector))
GIVEN("objc_msgSend", "forwarded", DEPTH | METHODS, FORWARDED,
      answers(it->object, it->new_selector))
GIVEN("objc_msgSend", "small-object", PLAIN,
      DO(objc_registerSmallObjectClass_np(it->cls, 1)) && (it->slot = (id)(uintptr_t)0x101),
      answers(it->slot, it->selector))
CASE("objc_msgSend_stret", "", DEPTH, [it->object unitFrame].width == 1)
CASE("objc_msgSend_fpret", "", DEPTH, [it->object one] == 1)
CASE("objc_msgSendSuper", "", DEPTH | METHODS,
     CALL_AS(AnyGetter, objc_msgSendSuper)(SUPER, it->selector) == it->object)
CASE("objc_msgSendSuper_stret", "", DEPTH,
     CALL_AS(FrameGetter, objc_msgSendSuper_stret)(SUPER, @selector(unitFrame)).width == 1)
GIVEN("method_invoke", "", PLAIN, it->method = class_getInstanceMethod(it->cls, it->selector),
      CALL_AS(AnyGetter, method_invoke)(it->object, it->method) == it->object)
GIVEN("method_invoke_stret", "", PLAIN,
      it->method = class_getInstanceMethod(it->cls, @selector(unitFrame)),
      CALL_AS(FrameGetter, method_invoke_stret)(it->object, it->method).width == 1)

LOOKUP("objc_msg_lookup", objc_msg_lookup(it->object, it->selector))
LOOKUP("objc_msg_lookup2", objc_msg_lookup2(&it->object, it->selector))
LOOKUP("objc_msg_lookup_super", objc_msg_lookup_super(SUPER, it->selector))
LOOKUP("objc_msg_lookup_sender", objc_msg_lookup_sender(&it->object, it->selector, nil)->method)
LOOKUP("objc_slot_lookup_super", objc_slot_lookup_super(SUPER, it->selector)->method)
LOOKUP("objc_slot_lookup_super2", objc_slot_lookup_super2(SUPER, it->selector)->method)
LOOKUP("objc_slot_lookup_version",
       objc_slot_lookup_version(&it->object, it->selector, &(uint64_t){0})->method)
LOOKUP("objc_get_slot", objc_get_slot(it->cls, it->selector)->method)
LOOKUP("objc_get_slot2", objc_get_slot2(it->cls, it->selector, &(uint64_t){0})->method)
GIVEN("objc_msg_lookup", "forwarded", DEPTH, FORWARDED,
      objc_msg_lookup(it->object, it->new_selector) == SELF_IMP)
GIVEN("objc_get_slot2", "miss", DEPTH, it->new_selector = sel_registerName(it->new_name),
      !objc_get_slot2(it->cls, it->new_selector, &(uint64_t){0}))

static _Thread_local Class last_initialized;

static void note_initialization(Class cls, SEL selector) {
  (void)selector;
  last_initialized = cls;
}

GIVEN("objc_send_initialize", "first", CLASSES | METHODS | UNSENT | ONCE,
      class_addMethod(object_getClass(it->cls), @selector(initialize),
                      (IMP)(void*)note_initialization, "v16@0:8"),
      DO(objc_send_initialize(it->cls)) && last_initialized == it->cls)

CASE("objc_opt_self", "", PLAIN, objc_opt_self(it->object) == it->object)
CASE("objc_opt_class", "", CLASSES, objc_opt_class(it->object) == it->cls)
CASE("objc_opt_isKindOfClass", "hit", DEPTH, objc_opt_isKindOfClass(it->object, it->cls))
CASE("objc_opt_isKindOfClass", "miss", DEPTH, !objc_opt_isKindOfClass(it->value, it->cls))
CASE("objc_opt_respondsToSelector", "hit", METHODS,
     objc_opt_respondsToSelector(it->object, it->selector))
CASE("objc_opt_respondsToSelector", "miss", METHODS,
     !objc_opt_respondsToSelector(it->value, it->selector))
