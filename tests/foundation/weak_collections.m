// Collections that hold their elements weakly, or only for a while.
#include "support/witness.h"

static NSMutableArray* new_objects(int count) {
  NSMutableArray* objects = [NSMutableArray new];
  for (int i = 0; i < count; i++) [objects addObject:[NSObject new]];
  return objects;
}

// Growing moves the weak slots.
TEST(pointer_array_clears_the_dead) {
  NSPointerArray* pointers = [NSPointerArray weakObjectsPointerArray];
  NSMutableArray* objects = new_objects(200);
  @autoreleasepool {
    for (id object in objects) [pointers addPointer:(__bridge void*)object];
    [objects removeObjectsInRange:NSMakeRange(100, 100)];
  }
  CHECK_EQ(pointers.count, 200);
  for (NSUInteger i = 0; i < 200; i++) {
    CHECK([pointers pointerAtIndex:i] == (i < 100 ? (__bridge void*)objects[i] : NULL));
  }
}

TEST(hash_table_lets_members_die) {
  NSHashTable* table = [NSHashTable weakObjectsHashTable];
  __attribute__((objc_precise_lifetime)) NSObject* survivor = [NSObject new];
  in_dead_frame(^{
    __attribute__((objc_precise_lifetime)) Witness* witness = [Witness new];
    [table addObject:witness];
    [table addObject:survivor];
    CHECK([table containsObject:witness]);
  });
  CHECK(!witness_lives());
  CHECK([table.allObjects isEqualToArray:@[ survivor ]]);
}

TEST(map_table_lets_values_die) {
  NSMapTable* table = [NSMapTable strongToWeakObjectsMapTable];
  NSMutableArray* objects = new_objects(100);
  @autoreleasepool {
    for (NSUInteger i = 0; i < 100; i++) [table setObject:objects[i] forKey:@(i)];
    [objects removeObjectsInRange:NSMakeRange(50, 50)];
  }
  for (NSUInteger i = 0; i < 100; i++)
    CHECK([table objectForKey:@(i)] == (i < 50 ? objects[i] : nil));
}

TEST(map_table_lets_keys_die) {
  NSMapTable* table = [NSMapTable weakToStrongObjectsMapTable];
  in_dead_frame(^{
    __attribute__((objc_precise_lifetime)) Witness* witness = [Witness new];
    [table setObject:@"value" forKey:witness];
    CHECK_STR([[table objectForKey:witness] UTF8String], "value");
  });
  CHECK(!witness_lives());
  CHECK(!table.keyEnumerator.nextObject);
}

TEST(cache_releases_what_it_drops) {
  NSCache* cache = [NSCache new];
  in_dead_frame(^{
    [cache setObject:[Witness new] forKey:@"key"];
  });
  in_dead_frame(^{
    [[cache objectForKey:@"key"] note:@"cached"];
    [cache removeAllObjects];
  });
  CHECK_STR(take_notes(), "cached");
  CHECK(!witness_lives());
}

TEST(weak_references_to_foundation_objects) {
  __block __weak id string, array, path, literal, small;
  in_dead_frame(^{
    __attribute__((objc_precise_lifetime)) NSArray* owner = @[
      [NSMutableString stringWithString:@"text"], [NSMutableArray new],
      [NSURL fileURLWithPath:@"/a"], @7
    ];
    string = owner[0];
    array = owner[1];
    path = owner[2];
    literal = @"a constant string";
    small = owner[3];
    CHECK(string && array && path);
  });
  CHECK(!string && !array && !path);
  CHECK_STR([literal UTF8String], "a constant string");
  CHECK_EQ([small intValue], 7);
}
