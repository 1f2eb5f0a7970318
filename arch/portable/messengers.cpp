// Without assembly, no function can pass on arguments whose types it does not know. Each of those
// that would have to says so.
#include "abi/messengers.h"

#include "dispatch/forwarders.h"
#include "support/report.h"

namespace {

using namespace baton;

[[noreturn]] void refuse(const char* function, SEL selector, const char* instead) {
  fatal("%s cannot send %s: this CPU has no messengers, so call the result of %s", function,
        sel_getName(selector), instead);
}

[[noreturn]] void refuse_send(const char* function, SEL selector) {
  refuse(function, selector,
         "objc_msg_lookup(), and compile with -Xclang -fobjc-dispatch-method=legacy");
}

[[noreturn]] void refuse_super_send(const char* function, SEL selector) {
  refuse(function, selector, "objc_msg_lookup_super()");
}

[[noreturn]] void refuse_invocation(const char* function) {
  fatal("%s: this CPU has no messengers, so call the result of method_getImplementation()",
        function);
}

struct Message {
  id receiver;
  SEL selector;
};

// From the first three words of a call, of which the first may be a hidden pointer.
Message message_in(void* first, void* second, void* third) {
  return holds_selector(second) ? Message{static_cast<id>(first), static_cast<SEL>(second)}
                                : Message{static_cast<id>(second), static_cast<SEL>(third)};
}

// Where nothing would take the message, `resolve` reports it as unrecognized.
[[noreturn]] void refuse_forwarding(const char* function, Message message,
                                    IMP (*resolve)(id*, SEL)) {
  id target = message.receiver;
  resolve(&target, message.selector);
  fatal(
      "%s cannot forward %c[%s %s]: this CPU forwards only in a lookup such as objc_msg_lookup2()",
      function, object_isClass(message.receiver) ? '+' : '-', object_getClassName(message.receiver),
      sel_getName(message.selector));
}

}  // namespace

// The public prototypes do not show the third word, so these have prototypes of their own.
#define BATON_DEFINE(name, seen)                                                \
  [[gnu::visibility(seen)]] void define_##name(void*, void*, void*) asm(#name); \
  void define_##name(void* first, void* second, void* third)

#define BATON_REFUSE(name, refusal, may_have_hidden_pointer)                             \
  BATON_DEFINE(name, "default") {                                                        \
    refusal(#name, (may_have_hidden_pointer) ? message_in(first, second, third).selector \
                                             : static_cast<SEL>(second));                \
  }
BATON_REFUSE(objc_msgSend, refuse_send, false)
BATON_REFUSE(objc_msgSend_stret, refuse_send, true)
BATON_REFUSE(objc_msgSend_fpret, refuse_send, true)
BATON_REFUSE(objc_msgSend_fp2ret, refuse_send, true)
BATON_REFUSE(objc_msgSendSuper, refuse_super_send, false)
BATON_REFUSE(objc_msgSendSuper_stret, refuse_super_send, true)

id method_invoke(id, Method, ...) { refuse_invocation(__func__); }
void method_invoke_stret(id, Method, ...) { refuse_invocation(__func__); }

#define BATON_REFUSE_FORWARDING(name, seen, description, resolve)              \
  BATON_DEFINE(name, seen) {                                                   \
    refuse_forwarding(description, message_in(first, second, third), resolve); \
  }
BATON_REFUSE_FORWARDING(_objc_msgForward, "default", "_objc_msgForward",
                        baton_resolve_public_forward)
BATON_REFUSE_FORWARDING(_objc_msgForward_stret, "default", "_objc_msgForward_stret",
                        baton_resolve_public_forward_stret)
BATON_REFUSE_FORWARDING(baton_forward, "hidden", "a missing method's IMP", baton_resolve_forward)
BATON_REFUSE_FORWARDING(baton_forward_stret, "hidden", "a missing method's IMP",
                        baton_resolve_forward_stret)
