// Null arguments across the API, and misuse that gets a message.
#include <Block.h>
#include <Block_private.h>
#include <objc/objc-auto.h>
#include <objc/objc-sync.h>

#include "answers.h"
#include "tracked.h"

id objc_getProperty(id object, SEL selector, ptrdiff_t offset, bool atomic);
void objc_setProperty_atomic(id object, SEL selector, id value, ptrdiff_t offset);
void objc_getPropertyStruct(void* to, const void* from, ptrdiff_t size, bool atomic, bool strong);
void objc_copyCppObjectAtomic(void* to, const void* from, void (*copy)(void*, const void*));

@protocol Some
@end

#define CHECK_ALL_ZERO(...)                                                             \
  do {                                                                                  \
    const bool is_zero[] = {__VA_ARGS__};                                               \
    for (size_t i = 0; i < sizeof is_zero; i++) CHECK_EQ(is_zero[i] ? -1 : (int)i, -1); \
  } while (false)

TEST(null_classes) {
  Class cls = [Tracked class];
  class_setVersion(Nil, 1);
  objc_registerClassPair(Nil);
  objc_disposeClassPair(Nil);
  objc_send_initialize(nil);
  class_replaceProperty(Nil, NULL, NULL, 1);
  CHECK_STR(class_getName(Nil), "nil");
  CHECK_ALL_ZERO(
      !objc_getClass(NULL), !objc_lookUpClass(NULL), !objc_getMetaClass(NULL),
      !objc_get_class(NULL), !objc_lookup_class(NULL), !objc_get_meta_class(NULL),
      !objc_next_class(NULL), !class_registerAlias_np(Nil, "x"), !class_registerAlias_np(cls, NULL),
      !class_getSuperclass(Nil), !class_setSuperclass(Nil, cls), !class_setSuperclass(cls, Nil),
      !class_pose_as(Nil, Nil), !class_isMetaClass(Nil), !class_getInstanceSize(Nil),
      !class_getVersion(Nil), !objc_allocateClassPair(cls, NULL, 0),
      !objc_allocateClassPair(cls, "Huge", SIZE_MAX), !class_addIvar(Nil, "x", 1, 0, "c"),
      !class_addIvar(cls, NULL, 1, 0, NULL), !objc_registerSmallObjectClass_np(Nil, 1),
      !class_getInstanceVariable(Nil, "x"), !class_getInstanceVariable(cls, NULL),
      !class_getClassVariable(Nil, NULL), !class_copyIvarList(Nil, NULL), !ivar_getName(NULL),
      !ivar_getOffset(NULL), !ivar_getTypeEncoding(NULL), !class_getProperty(Nil, "x"),
      !class_getProperty(cls, NULL), !class_copyPropertyList(Nil, NULL),
      !class_addProperty(Nil, "x", NULL, 0), !class_addProperty(cls, NULL, NULL, 0),
      !property_getName(NULL), !property_getAttributes(NULL),
      !property_copyAttributeList(NULL, NULL), !property_copyAttributeValue(NULL, NULL));
}

TEST(null_methods_and_selectors) {
  Class cls = [Tracked class];
  SEL name = @selector(self);
  IMP imp = (IMP)answer_1;
  method_exchangeImplementations(NULL, class_getInstanceMethod(cls, name));
  CHECK_STR(sel_getName(NULL), "<null selector>");
  CHECK_ALL_ZERO(
      !sel_registerName(NULL), !sel_getUid(NULL), !sel_registerTypedName_np(NULL, "v"),
      !sel_getType_np(NULL), !sel_isEqual(NULL, name), !sel_copyTypes_np(NULL, NULL, 1),
      !sel_copyTypedSelectors_np(NULL, NULL, 1), !class_getInstanceMethod(Nil, name),
      !class_getInstanceMethod(cls, NULL), !class_getClassMethod(Nil, name),
      !class_copyMethodList(Nil, NULL), !class_respondsToSelector(Nil, name),
      !class_respondsToSelector(cls, NULL), ![cls respondsToSelector:NULL],
      !class_getMethodImplementation(Nil, name), !class_getMethodImplementation_stret(cls, NULL),
      !class_addMethod(Nil, name, imp, NULL), !class_addMethod(cls, NULL, imp, NULL),
      !class_addMethod(cls, name, NULL, NULL), !class_replaceMethod(Nil, name, imp, NULL),
      !class_replaceMethod(cls, NULL, imp, NULL), !class_replaceMethod(cls, name, NULL, NULL),
      !method_getName(NULL), !method_getImplementation(NULL), !method_setImplementation(NULL, imp),
      !method_setImplementation(class_getInstanceMethod(cls, name), NULL),
      !method_getDescription(NULL), !method_getTypeEncoding(NULL), !objc_get_slot2(Nil, name, NULL),
      !objc_get_slot2(cls, NULL, NULL), !objc_get_slot(Nil, NULL), !objc_opt_new(Nil),
      !objc_opt_self(nil), !objc_opt_class(nil), !objc_opt_isKindOfClass(nil, cls),
      !objc_opt_respondsToSelector(nil, name));
  IMP to_nil[] = {objc_msg_lookup(nil, name),
                  objc_msg_lookup(cls, NULL),
                  objc_msg_lookup2(NULL, name),
                  objc_msg_lookup_super(NULL, name),
                  objc_slot_lookup_version(NULL, NULL, NULL)->method,
                  objc_msg_lookup_sender(NULL, NULL, nil)->method};
  for (int i = 0; i < 6; i++) CHECK(((id(*)(id, SEL))to_nil[i])(nil, name) == nil);
}

TEST(null_protocols) {
  Protocol* some = @protocol(Some);
  protocol_addMethodDescription(nil, NULL, NULL, YES, YES);
  protocol_addProperty(nil, NULL, NULL, 1, YES, YES);
  protocol_addProtocol(nil, nil);
  objc_registerProtocol(nil);
  CHECK_ALL_ZERO(
      !objc_getProtocol(NULL), !objc_allocateProtocol(NULL), !class_conformsToProtocol(Nil, some),
      !class_conformsToProtocol([Tracked class], nil), !class_copyProtocolList(Nil, NULL),
      !class_addProtocol(Nil, some), !class_addProtocol([Tracked class], nil),
      !protocol_getName(nil), !protocol_isEqual(nil, some), !protocol_conformsToProtocol(some, nil),
      !protocol_conformsToProtocol(nil, some), !protocol_copyProtocolList(nil, NULL),
      !protocol_getMethodDescription(nil, @selector(self), YES, YES).name,
      !_protocol_getMethodTypeEncoding(some, NULL, YES, YES),
      !protocol_copyMethodDescriptionList(nil, YES, YES, NULL),
      !protocol_getProperty(nil, "x", YES, YES), !protocol_getProperty(some, NULL, YES, YES),
      !protocol_copyPropertyList(nil, NULL), !protocol_copyPropertyList2(nil, NULL, NO, NO));
}

TEST(null_objects_and_locations) {
  id object = [Tracked new], slot = object;
  Ivar ivar = class_getInstanceVariable([Tracked class], "value");
  object_setIvar(nil, ivar, object);
  object_setIvarWithStrongDefault(object, NULL, object);
  objc_setAssociatedObject(nil, &slot, object, OBJC_ASSOCIATION_RETAIN);
  objc_removeAssociatedObjects(nil);
  objc_setProperty_atomic(nil, NULL, object, 8);
  objc_getPropertyStruct(NULL, NULL, 8, true, false);
  objc_copyCppObjectAtomic(NULL, NULL, NULL);
  objc_autoreleasePoolPop(NULL);
  objc_destroyWeak(NULL);
  objc_copyWeak(NULL, NULL);
  objc_moveWeak(NULL, NULL);
  objc_copyWeak(&slot, NULL);
  _Block_release(NULL);
  CHECK_ALL_ZERO(
      !slot, !class_createInstance(Nil, 0), !object_dispose(nil), !object_copy(nil, 0),
      !objc_constructInstance(Nil, &slot), !objc_constructInstance([Tracked class], NULL),
      !objc_destructInstance(nil), !object_getIndexedIvars(nil), !object_getClass(nil),
      !object_setClass(nil, [Tracked class]), !object_isClass(nil), !object_getIvar(nil, ivar),
      !object_getIvar(object, NULL), !object_getInstanceVariable(nil, "value", NULL),
      !object_setInstanceVariable(object, NULL, NULL), !objc_getAssociatedObject(nil, &slot),
      !object_addMethod_np(nil, @selector(self), (IMP)answer_1, NULL),
      !object_replaceMethod_np(object, NULL, NULL, NULL), !object_clone_np(nil),
      !object_getPrototype_np(nil), !objc_getProperty(nil, NULL, 8, true),
      !objc_storeStrong(NULL, object), !objc_initWeak(NULL, object), !objc_storeWeak(NULL, object),
      !objc_loadWeak(NULL), !objc_loadWeakRetained(NULL), !objc_delete_weak_refs(nil),
      !object_getRetainCount_np(nil), !objc_sync_enter(nil), !objc_sync_exit(nil),
      !_Block_copy(NULL), !objc_retainBlock(nil), !_Block_signature(NULL),
      !_Block_has_signature(NULL), !_Block_tryRetain(NULL), !_Block_isDeallocating(NULL),
      !objc_atomicCompareAndSwapPtr(nil, nil, NULL), !objc_read_weak(NULL));
  object_setClass(object, Nil);
  CHECK(objc_sync_try_enter(nil) && count_of(object) == 1);
  objc_release(object);
  CHECK_EQ(take_deaths(), 1);
}

OUTPUT_TEST(weak_variables_copied_as_bytes, "at [0-9a-fA-Fx]+ was copied without objc_copyWeak") {
  id object = [Tracked new];
  id original;
  objc_initWeak(&original, object);
  id stored_to = original, loaded = original, moved = original, destination;
  objc_release(object);
  objc_destroyWeak(&original);
  CHECK(!objc_storeWeak(&stored_to, nil) && !stored_to);
  CHECK(!peek_weak(&loaded) && !loaded);
  objc_moveWeak(&destination, &moved);
  CHECK(!moved && !peek_weak(&destination));
}

FATAL_TEST(disposing_of_a_class_as_an_instance, "was not made by class_createInstance") {
  object_dispose([Tracked class]);
}

FATAL_TEST(a_small_object_without_a_class, "no class is registered for its tag 1") {
  [small_object(1) self];
}
