// -allowsWeakReference and -retainWeakReference
#include "tracked.h"

// Apple's root class has them.
@interface BatonObject (Weak)
- (BOOL)allowsWeakReference;
- (BOOL)retainWeakReference;
@end

static BOOL allows = YES;
static BOOL retains = YES;
static int loads;

@interface Shy : Tracked
@end
@implementation Shy
- (BOOL)allowsWeakReference {
  return allows && [super allowsWeakReference];
}
- (BOOL)retainWeakReference {
  loads++;
  return retains && [super retainWeakReference];
}
@end

@interface SelfCounted : Shy {
 @public
  int extra;
}
@end
@implementation SelfCounted
- (id)retain {
  extra++;
  return self;
}
- (oneway void)release {
  if (extra-- == 0) [self dealloc];
}
@end

static void check_is_asked(Class cls) {
  id object = [cls new];
  id first = nil;
  id second = nil;
  CHECK(objc_initWeak(&first, object) == object);
  // Although the object has a weak reference already.
  allows = NO;
  CHECK(!objc_initWeakOrNil(&second, object) && !objc_storeWeakOrNil(&second, object));
  CHECK(!peek_weak(&second));
  allows = YES;

  loads = 0;
  CHECK(peek_weak(&first) == object);
  retains = NO;
  CHECK(!peek_weak(&first));
  retains = YES;
  CHECK(peek_weak(&first) == object);
  CHECK_EQ(loads, 3);
  CHECK_EQ(take_deaths(), 0);
  [object release];
  CHECK_EQ(take_deaths(), 1);
  CHECK(!peek_weak(&first) && loads == 3);
  objc_destroyWeak(&first);
}

TEST(a_class_that_counts_for_itself) { check_is_asked([SelfCounted class]); }
TEST(a_class_that_the_runtime_counts_for) { check_is_asked([Shy class]); }

static BOOL refuse(id self, SEL selector) { return NO; }

TEST(methods_that_are_added_later) {
  Class parent = make_subclass([Tracked class], "Parent");
  id object = [make_subclass(parent, "Child") new];
  id reference = nil;
  CHECK(objc_storeWeak(&reference, object) && peek_weak(&reference));
  class_addMethod(parent, @selector(retainWeakReference), (IMP)refuse, NULL);
  CHECK(!peek_weak(&reference));
  class_addMethod(parent, @selector(allowsWeakReference), (IMP)refuse, NULL);
  CHECK(!objc_storeWeakOrNil(&reference, object));
  CHECK(objc_storeWeak(&reference, parent) == parent);
}

OUTPUT_TEST(a_refused_store_is_reported, "of class Shy, allows no weak reference") {
  id reference = nil;
  allows = NO;
  CHECK(!objc_storeWeak(&reference, [Shy new]));
}
