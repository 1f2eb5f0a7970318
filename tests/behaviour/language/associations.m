// Associated objects.
#include "copyable.h"
#include "overriding.h"

static char keys[300];

TEST(each_policy) {
  const objc_AssociationPolicy policies[] = {
      OBJC_ASSOCIATION_ASSIGN, OBJC_ASSOCIATION_RETAIN_NONATOMIC, OBJC_ASSOCIATION_RETAIN,
      OBJC_ASSOCIATION_COPY_NONATOMIC, OBJC_ASSOCIATION_COPY};
  id host = [BatonObject new], value = [Copyable new];
  for (int i = 0; i < 5; i++) {
    const bool copies = i >= 3;
    @autoreleasepool {
      objc_setAssociatedObject(host, keys, value, policies[i]);
      CHECK_EQ(count_of(value), i == 1 || i == 2 ? 2 : 1);
      CHECK_EQ(((Tracked*)objc_getAssociatedObject(host, keys))->value, copies);
      CHECK_EQ(pooled(), i == 2 || i == 4);
      // The old value is let go under its own policy.
      objc_setAssociatedObject(host, keys, nil, policies[4 - i]);
      CHECK(!objc_getAssociatedObject(host, keys));
    }
    CHECK_EQ(take_deaths(), copies);
  }
  objc_release(value);
  objc_release(host);
  CHECK_EQ(take_deaths(), 1);
}

static void attach(id host, const void* key, id owned_value) {
  objc_setAssociatedObject(host, key, owned_value, OBJC_ASSOCIATION_RETAIN_NONATOMIC);
  objc_release(owned_value);
}

TEST(many_keys_and_a_null_one) {
  id host = [BatonObject new];
  attach(host, NULL, [Tracked new]);
  for (int i = 0; i < 300; i++) {
    Tracked* value = [Tracked new];
    value->value = i;
    attach(host, &keys[i], value);
  }
  for (int i = 0; i < 300; i += 2) attach(host, &keys[i], nil);
  CHECK_EQ(take_deaths(), 150);
  for (int i = 1; i < 300; i += 2) {
    CHECK_EQ(((Tracked*)objc_getAssociatedObject(host, &keys[i]))->value, i);
  }
  objc_removeAssociatedObjects(host);
  CHECK_EQ(take_deaths(), 151);
  attach(host, keys, [Tracked new]);
  objc_release(host);
  CHECK_EQ(take_deaths(), 1);
}

TEST(a_class_shares_none_with_instances_or_subclasses) {
  id instance = [Tracked new];
  attach([Tracked class], keys, [Tracked new]);
  CHECK(!objc_getAssociatedObject(instance, keys));
  CHECK(!objc_getAssociatedObject([Copyable class], keys));
  attach([Tracked class], keys, nil);
  objc_release(instance);
  CHECK_EQ(take_deaths(), 2);
}

static id dying_host;

static void attach_to_host(id self) { attach(dying_host, &keys[1], [Tracked new]); }

static void read_and_attach(id self) {
  CHECK(objc_getAssociatedObject(self, keys));
  attach(self, &keys[2], [Tracked new]);
}

TEST(what_is_attached_during_a_death_goes_too) {
  dying_host = new_dying_with(read_and_attach);
  attach(dying_host, keys, new_dying_with(attach_to_host));
  objc_release(dying_host);
  CHECK_EQ(take_deaths(), 4);
  objc_release(dying_host = new_dying_with(attach_to_host));
  CHECK_EQ(take_deaths(), 2);
}

enum { ROUNDS = 10000 };

static void replace_and_read(void* cls) {
  for (int i = 0; i < ROUNDS; i++) {
    @autoreleasepool {
      objc_setAssociatedObject([Copyable class], keys, [[(Class)cls new] autorelease],
                               OBJC_ASSOCIATION_RETAIN);
    }
    @autoreleasepool {
      CHECK(!((Tracked*)objc_getAssociatedObject([Copyable class], keys))->dead);
    }
  }
}

TEST(an_atomic_one_can_be_read_while_it_is_replaced) {
  TestThread* other = test_thread_start(replace_and_read, [Overriding class]);
  replace_and_read([Tracked class]);
  test_thread_join(other);
  objc_removeAssociatedObjects([Copyable class]);
  CHECK_EQ(take_deaths(), 2 * ROUNDS);
}
