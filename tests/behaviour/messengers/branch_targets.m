// The runtime with branch target identification enforced.
//
// The loader enforces it only in libraries whose every object is marked, and Debian's start files
// are not. So these tests turn it on for the runtime's code themselves.
#define _GNU_SOURCE
#include <link.h>
#include <objc/BatonObject.h>
#include <objc/message.h>
#include <objc/objc-arc.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/auxv.h>
#include <sys/mman.h>
#include <unistd.h>

#include "check.h"

static int protect_if_runtime(struct dl_phdr_info* image, size_t size, void* extra_protection) {
  if (!strstr(image->dlpi_name, "libobjc.so")) return 0;
  for (int i = 0; i < image->dlpi_phnum; i++) {
    const Elf64_Phdr* segment = &image->dlpi_phdr[i];
    if (segment->p_type != PT_LOAD || !(segment->p_flags & PF_X)) continue;
    const uintptr_t start = image->dlpi_addr + segment->p_vaddr;
    const uintptr_t slack = start % getauxval(AT_PAGESZ);
    CHECK_EQ(mprotect((void*)(start - slack), segment->p_memsz + slack,
                      PROT_READ | PROT_EXEC | *(int*)extra_protection),
             0);
  }
  return 1;
}

static void protect_runtime(int extra_protection) {
  CHECK(dl_iterate_phdr(protect_if_runtime, &extra_protection));
}

static void need_bti(void) {
  SKIP_UNLESS(getauxval(AT_HWCAP2) & HWCAP2_BTI, "this processor has no BTI");
}

static void* volatile opaque;
#define THROUGH_POINTER(Type, function) ((Type)(opaque = (void*)(function)))

@interface Thrower : BatonObject
@end
@implementation Thrower
+ (void)initialize {
  @throw self;
}
@end

static IMP make_trampoline(void) {
  return imp_implementationWithBlock(^(id self) {
    return self;
  });
}

LONE_TEST(every_way_in_has_a_landing_pad) {
  need_bti();
  protect_runtime(PROT_BTI);
  typedef id (*Send)(void*, void*);
  id object = [BatonObject new];
  struct objc_super super = {object, [BatonObject class]};
  Method method = class_getInstanceMethod([BatonObject class], @selector(self));
  CHECK(THROUGH_POINTER(Send, objc_msgSendSuper)(&super, @selector(self)) == object);
  CHECK(THROUGH_POINTER(Send, objc_msgSend)(object, @selector(self)) == object);
  CHECK(THROUGH_POINTER(Send, method_invoke)(object, method) == object);
  CHECK(THROUGH_POINTER(Send, objc_msg_lookup(nil, @selector(self)))(nil, NULL) == nil);
  CHECK(class_addMethod([BatonObject class], @selector(viaBlock), make_trampoline(), NULL));
  CHECK(THROUGH_POINTER(Send, objc_msgSend)(object, @selector(viaBlock)) == object);
  @autoreleasepool {
    objc_autoreleaseReturnValue(objc_retain(object));
  }
  [object release];
  bool caught = false;
  @try {
    [Thrower hash];
  } @catch (id exception) {
    caught = true;
  }
  CHECK(caught);
  protect_runtime(0);
}

static void report_trap(int signal) {
  const char message[] = "trapped\n";
  _exit(write(STDOUT_FILENO, message, sizeof message - 1) > 0 ? 0 : 1);
}

// Shows that the test above can fail.
static void skip_landing_pad(void* code) {
  signal(SIGILL, report_trap);
  THROUGH_POINTER(void (*)(id, SEL), (char*)code + 4)(nil, NULL);
}

OUTPUT_TEST(enforced_in_the_runtime, "trapped") {
  need_bti();
  protect_runtime(PROT_BTI);
  skip_landing_pad(objc_msgSend);
  protect_runtime(0);
}

OUTPUT_TEST(enforced_in_trampolines, "trapped") {
  need_bti();
  skip_landing_pad(make_trampoline());
}
