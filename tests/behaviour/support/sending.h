// Sending a message by hand, on a port with messengers or without. Not for ARC.
#pragma once

#include <objc/runtime.h>

// The code to call with `*receiver`, which a proxy may replace.
static inline IMP code_to_send(id* receiver, SEL selector) {
#ifdef __GNUSTEP_MSGSEND__
  return objc_msgSend;
#else
  return objc_msg_lookup2(receiver, selector);
#endif
}

static inline id send_to(id receiver, SEL selector) {
  void (*code)(void) = (void (*)(void))code_to_send(&receiver, selector);
  return ((id(*)(id, SEL))code)(receiver, selector);
}

// Otherwise a block can be a method only if it passes a few words.
#if !defined(WITH_STOCK_TRAMPOLINES) &&                                                      \
    (defined(__x86_64__) || defined(__i386__) || defined(__aarch64__) || defined(__arm__) || \
     __riscv_xlen == 64 || _CALL_ELF == 2 || defined(__s390x__))
#define HAS_TRAMPOLINE_TEMPLATES
#endif
