// Where a leak was made, and who has retained and released a leak or a zombie.
#include <objc/BatonObject.h>

#include "check.h"

@interface Item : BatonObject
@end

@implementation Item
@end

@interface SpecialItem : Item
@end

@implementation SpecialItem
@end

@interface Shelf : BatonObject {
  id item;
}
@property (assign) id delegate;
@end

@implementation Shelf
+ (id)manufacture {
  return [SpecialItem new];
}
- (id)initCarelessly {
  [self setItem:[[Item alloc] init]];
  return self;
}
- (void)setItem:(id)newItem {
  id old = item;
  item = [newItem retain];
  [old release];
}
- (void)dealloc {
  [item release];
  [super dealloc];
}
@end

@interface Visitor : BatonObject
@end

@implementation Visitor
+ (void)browse:(id)item {
  @autoreleasepool {
    [[item retain] autorelease];
  }
}
+ (void)drop:(id)item {
  [item release];
}
+ (void)grab:(id)item {
  [item retain];
}
+ (void)descend:(int)depth with:(id)item turning:(unsigned)path {
  if (depth == 0) return [self browse:item];
  if (path & 1) return [self descend:depth - 1 with:item turning:path >> 1];
  [Visitor descend:depth - 1 with:item turning:path / 2];
}
@end

// The last release, in -dealloc, is innocent.
FATAL_TEST(faulty_release_comes_first, "HISTORY: [^:]*SpecialItem[^:]*:[^:]*: +-1 ..Visitor "
                                       "drop:.: 1 release.*balance.*Visitor browse") {
  id item = [SpecialItem new];
  Shelf* shelf = [Shelf new];
  [shelf setItem:item];
  [Visitor browse:item];
  [Visitor drop:item];
  [shelf release];
  [item self];
}

OUTPUT_TEST(faulty_retain_comes_first, "HISTORY: [^:]*Item[^:]*:[^:]*: +.1 ..Visitor grab:.: 1 "
                                       "retain.*balance.*1000 retains, 1000 autoreleases") {
  id item = [Item new];
  for (int i = 0; i < 1000; i++) [Visitor browse:item];
  [Visitor grab:item];
  [item release];
}

OUTPUT_TEST(another_classes_init_is_a_caller,
            "HISTORY: [^:]*Item[^:]*:[^:]*: +.1 -.Shelf initCarelessly") {
  [[[Shelf alloc] initCarelessly] release];
}

static Shelf* volatile shared_shelf;

OUTPUT_TEST(an_assigned_delegate_is_not_held, "nothing reaches:[^0-9]*1 Visitor") {
  shared_shelf = [Shelf new];
  shared_shelf.delegate = [Visitor new];
}

OUTPUT_TEST(more_backtraces_than_are_kept, "HISTORY: [^:]*Item[^:]*:[^:]*: +.1 ..Visitor grab:.: 1 "
                                           "retain.*1024 retains, 1024 autoreleases") {
  id item = [Item new];
  for (unsigned path = 0; path < 1024; path++) [Visitor descend:10 with:item turning:path];
  [Visitor grab:item];
  [item release];
}

OUTPUT_TEST(place_of_allocation, "LEAKS: 3 of SpecialItem, allocated at:.*Shelf manufacture") {
  for (volatile int i = 0; i < 3; i++) [Shelf manufacture];
}

OUTPUT_TEST(other_classes_have_none, "LEAKS: 1 of Shelf, allocated at:[^H]*$") { [Shelf new]; }

OUTPUT_TEST(misspelt_class, "OBJC_RECORD_HISTORY: there is no class named Iten") {}
