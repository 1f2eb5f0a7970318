// Which message makes the copy for a property or an association.
#include "tracked.h"

extern void objc_setProperty(id, SEL, ptrdiff_t, id, BOOL, signed char);

static const char* copied_by;

__attribute__((objc_root_class))
@interface Zoned {
  Class isa;
}
@end
@implementation Zoned
- (id)copyWithZone:(void*)zone {
  copied_by = zone ? "a zone" : "copyWithZone:";
  return [Tracked new];
}
- (id)mutableCopyWithZone:(void*)zone {
  copied_by = "mutableCopyWithZone:";
  return [Tracked new];
}
@end

@interface Both : Zoned
@end
@implementation Both
- (id)copy {
  copied_by = "copy";
  return [Tracked new];
}
@end

static BOOL borrow_method(Class cls, SEL selector, SEL wanted) {
  if (!sel_isEqual(selector, wanted)) return NO;
  Method method = class_getInstanceMethod(objc_getClass("Both"), wanted);
  return class_addMethod(cls, wanted, method_getImplementation(method),
                         method_getTypeEncoding(method));
}

@interface ResolvesCopy : Zoned
@end
@implementation ResolvesCopy
+ (BOOL)resolveInstanceMethod:(SEL)selector {
  return borrow_method(self, selector, @selector(copy));
}
@end

__attribute__((objc_root_class))
@interface ResolvesZoned {
  Class isa;
}
@end
@implementation ResolvesZoned
+ (BOOL)resolveInstanceMethod:(SEL)selector {
  return borrow_method(self, selector, @selector(copyWithZone:)) ||
         borrow_method(self, selector, @selector(mutableCopyWithZone:));
}
@end

@interface Holder : BatonObject
@property (atomic, copy) id guarded;
@property (nonatomic, copy) id unguarded;
@end
@implementation Holder
@end

static void check_copied_by(const char* message) {
  CHECK_STR(copied_by, message);
  copied_by = "nothing";
}

static void check_copies(const char* class_name, const char* message) {
  id value = class_createInstance(objc_getClass(class_name), 0);
  Holder* holder = [Holder new];
  holder.guarded = value;
  check_copied_by(message);
  holder.unguarded = value;
  check_copied_by(message);
  objc_setAssociatedObject(holder, &copied_by, value, OBJC_ASSOCIATION_COPY);
  check_copied_by(message);
  const ptrdiff_t offset = ivar_getOffset(class_getInstanceVariable([Holder class], "_guarded"));
  objc_setProperty(holder, NULL, offset, value, YES, 2);
  check_copied_by("mutableCopyWithZone:");
  holder.guarded = holder.unguarded = nil;
  [holder release];
  object_dispose(value);
  CHECK_EQ(take_deaths(), 4);
}

TEST(copy_with_zone_is_enough) { check_copies("Zoned", "copyWithZone:"); }

TEST(copy_comes_first) { check_copies("Both", "copy"); }

TEST(a_resolver_may_supply_either) {
  check_copies("ResolvesCopy", "copy");
  check_copies("ResolvesZoned", "copyWithZone:");
}
