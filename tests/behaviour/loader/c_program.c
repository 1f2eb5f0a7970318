// A program with no Objective-C of its own. Each test may be the first to call the runtime.
#include <Block.h>
#include <objc/message.h>
#include <objc/objc-arc.h>
#include <objc/runtime.h>

#include "check.h"
#include "sending.h"

static int (^const global_block)(void) = ^{
  return 5;
};

static id send(id receiver, const char* name) { return send_to(receiver, sel_registerName(name)); }

static id identity(id self, SEL selector) { return self; }

OUTPUT_TEST(blocks_are_copied, "^1 passed") {
  __block int calls = 0;
  void (^original)(void) = ^{
    calls++;
  };
  void (^copy)(void) = Block_copy(original);
  copy();
  Block_release(copy);
  CHECK_EQ(calls, 1);
}

OUTPUT_TEST(blocks_are_objects, "^1 passed") {
  id block = (id)(void*)global_block;
  CHECK(objc_retain(block) == block);
  CHECK(send(block, "copy") == block);
  CHECK_STR(object_getClassName(block), "_NSConcreteGlobalBlock");
}

OUTPUT_TEST(a_root_class_is_made, "^1 passed") {
  Class cls = objc_allocateClassPair(Nil, "Made", 0);
  CHECK(class_addMethod(cls, sel_registerName("me"), (IMP)(void (*)(void))identity, "@@:"));
  objc_registerClassPair(cls);
  id object = class_createInstance(cls, 0);
  CHECK(send(object, "me") == object);
  object_dispose(object);
}

OUTPUT_TEST(the_runtimes_own_classes_are_there, "^1 passed") {
  id object = send(objc_getClass("BatonObject"), "new");
  CHECK_STR(object_getClassName(object), "BatonObject");
  objc_release(object);
  Protocol* protocol = objc_allocateProtocol("Made");
  objc_registerProtocol(protocol);
  CHECK_STR(object_getClassName((id)protocol), "Protocol");
}
