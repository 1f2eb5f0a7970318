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
