// An object that is autoreleased during its own -dealloc must not be released again.
#include "tracked.h"

static void autorelease_in_every_way(id self) {
  objc_autorelease(objc_retain(self));
  objc_autoreleaseReturnValue(objc_retain(self));
  objc_retainAutorelease(self);
  objc_retainAutoreleaseReturnValue(self);
  [[self retain] autorelease];
}

// So that the object's entries are neither the newest nor on the top page.
static void autorelease_among_others(id self) {
  autorelease_in_every_way(self);
  id other = [BatonObject new];
  for (int i = 0; i < 2000; i++) objc_retainAutorelease(other);
  [other release];
}

static void check_death(Class cls, void (*on_dealloc)(id), void (*kill)(id)) {
  @autoreleasepool {
    Tracked* object = [cls new];
    object->on_dealloc = on_dealloc;
    kill(object);
    CHECK_EQ(take_deaths(), 1);
    CHECK_EQ(objc_arc_autorelease_count_for_object_np(object), 0);
    // It most likely gets the same memory.
    id successor = [cls new];
    @autoreleasepool {
      objc_autorelease(successor);
    }
    CHECK_EQ(take_deaths(), 1);
  }
  CHECK_EQ(take_deaths(), 0);
}

TEST(an_ordinary_object) { check_death([Tracked class], autorelease_in_every_way, objc_release); }

static void send_dealloc(id object) { [object dealloc]; }

TEST(one_that_is_sent_dealloc_directly) {
  check_death([Tracked class], autorelease_among_others, send_dealloc);
}

static void autorelease_on_thread(void* self) {
  autorelease_in_every_way(self);
  CHECK_EQ(pooled(), 0);
}
static void pass_to_thread(id self) { run_on_thread(autorelease_on_thread, self); }

TEST(on_another_thread) { check_death([Tracked class], pass_to_thread, objc_release); }

@interface Forwarding : Tracked
@end
@implementation Forwarding
- (id)retain {
  return objc_retain_fast_np(self);
}
- (oneway void)release {
  objc_release_fast_np(self);
}
- (id)autorelease {
  return [super autorelease];
}
@end

TEST(one_whose_overrides_use_the_runtimes_count) {
  check_death([Forwarding class], autorelease_in_every_way, objc_release);
}

static void release_as_watched(id object) {
  static Class watched;
  if (!watched) watched = make_subclass([Forwarding class], "Watched");
  object_setClass(object, watched);
  objc_release(object);
}

TEST(one_that_was_given_such_a_class_which_has_made_no_instance) {
  check_death([Tracked class], autorelease_in_every_way, release_as_watched);
}

@interface OwnCount : Tracked {
  int extra_references;
}
@end
@implementation OwnCount
- (id)retain {
  extra_references++;
  return self;
}
- (oneway void)release {
  if (!dead && extra_references-- == 0) [self dealloc];
}
@end

static void send_release(id object) {
  SEL release = @selector(release);
  ((void (*)(id, SEL))objc_msg_lookup(object, release))(object, release);
}

TEST(one_that_keeps_its_own_count) {
  check_death([OwnCount class], autorelease_among_others, objc_release);
  check_death([OwnCount class], autorelease_in_every_way, send_release);
  check_death([OwnCount class], autorelease_among_others, send_release);
}

TEST(many_that_keep_their_own_counts_in_one_large_pool) {
  enum { OBJECTS = 3000 };
  @autoreleasepool {
    for (int i = 0; i < OBJECTS; i++) {
      objc_autorelease([OwnCount new]);
      if (i % 100 == 0) check_death([OwnCount class], autorelease_among_others, send_release);
      Tracked* object = [OwnCount new];
      object->on_dealloc = autorelease_in_every_way;
      send_release(object);
      CHECK_EQ(take_deaths(), 1);
    }
  }
  CHECK_EQ(take_deaths(), OBJECTS);
}

static id dying_owner;
static void autorelease_owner(id self) { autorelease_in_every_way(dying_owner); }
static void release_a_part(id self) {
  Tracked* part = [OwnCount new];
  part->on_dealloc = autorelease_owner;
  dying_owner = self;
  [part release];
  CHECK_EQ(take_deaths(), 1);
}

TEST(from_the_dealloc_of_a_part) {
  check_death([Tracked class], release_a_part, objc_release);
  check_death([OwnCount class], release_a_part, objc_release);
}
