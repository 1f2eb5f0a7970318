// GCD's queues, groups, sources and data are Objective-C objects.
#include <objc/runtime.h>
#include <pthread/qos.h>

#include "support/witness.h"

static void release_context(void* context) { (void)(__bridge_transfer id)context; }

// The newest witness dies when libdispatch frees the object.
static id watched(dispatch_object_t object) {
  dispatch_set_context(object, (__bridge_retained void*)[Witness new]);
  dispatch_set_finalizer_f(object, release_context);
  return object;
}

static dispatch_queue_t workers(void) { return dispatch_get_global_queue(QOS_CLASS_DEFAULT, 0); }

static dispatch_data_t data_of(const char* text) {
  return dispatch_data_create(text, strlen(text), nil, DISPATCH_DATA_DESTRUCTOR_DEFAULT);
}

static NSArray<id (^)(void)>* makers(void) {
  return @[
    ^{
      return dispatch_queue_create("serial", DISPATCH_QUEUE_SERIAL);
    },
    ^{
      return dispatch_queue_create("concurrent", DISPATCH_QUEUE_CONCURRENT);
    },
    ^{
      return dispatch_group_create();
    },
    ^{
      return dispatch_semaphore_create(0);
    },
    ^{
      return data_of("data");
    },
    ^{
      return dispatch_io_create_with_path(DISPATCH_IO_STREAM, "/dev/null", O_RDONLY, 0, workers(),
                                          ^(int){
                                          });
    },
    ^{
      dispatch_source_t source =
          dispatch_source_create(DISPATCH_SOURCE_TYPE_TIMER, 0, 0, workers());
      dispatch_resume(source);
      return source;
    },
  ];
}

@interface Owner : NSObject
@property (strong) dispatch_object_t object;
@property (weak) dispatch_object_t seen;
@end

@implementation Owner
@end

TEST(properties_collections_and_blocks_own_them) {
  for (id (^make)(void) in makers()) {
    Owner* owner = [Owner new];
    NSMutableDictionary* table = [NSMutableDictionary new];
    __block id (^getter)(void);
    in_dead_frame(^{
      id object = watched(make());
      owner.object = owner.seen = table[@"key"] = object;
      getter = ^{
        return object;
      };
    });
    @autoreleasepool {
      CHECK(owner.seen && owner.seen == getter() && [owner valueForKey:@"object"] == table[@"key"]);
      CHECK([[NSSet setWithObject:getter()] containsObject:owner.seen]);
      CHECK([owner.seen conformsToProtocol:@protocol(OS_dispatch_object)]);
      owner.object = nil;
      getter = nil;
    }
    @autoreleasepool {
      CHECK(owner.seen && witness_lives());
      [table removeAllObjects];
    }
    CHECK(!owner.seen);
    await_witness_death();
  }
}

TEST(a_queue_finishes_its_work_without_an_owner) {
  dispatch_semaphore_t go = dispatch_semaphore_create(0);
  __block __weak dispatch_queue_t seen;
  __block int done = 0;
  in_dead_frame(^{
    dispatch_queue_t queue = seen = watched(dispatch_queue_create("orphan", NULL));
    dispatch_async(queue, ^{
      dispatch_semaphore_wait(go, DISPATCH_TIME_FOREVER);
    });
    for (int i = 0; i < 10; i++)
      dispatch_async(queue, ^{
        done++;
      });
  });
  CHECK(!seen && witness_lives());
  dispatch_semaphore_signal(go);
  await_witness_death();
  CHECK_EQ(done, 10);
}

TEST(weak_loads_race_the_last_release) {
  dispatch_group_t group = dispatch_group_create();
  for (int i = 0; i < 2000; i++) {
    dispatch_queue_t queue = watched(dispatch_queue_create("racing", NULL));
    __weak dispatch_queue_t seen = queue;
    for (int j = 0; j < 3; j++) {
      dispatch_group_async(group, workers(), ^{
        dispatch_queue_t loaded = seen;
        if (loaded)
          dispatch_group_async(group, loaded,
                               ^{
                               });
      });
    }
  }
  dispatch_group_wait(group, DISPATCH_TIME_FOREVER);
  await_witness_death();
}

TEST(static_objects_are_never_counted) {
  dispatch_queue_attr_t utility =
      dispatch_queue_attr_make_with_qos_class(NULL, QOS_CLASS_UTILITY, 0);
  for (id object in @[
         dispatch_get_main_queue(), workers(), DISPATCH_QUEUE_CONCURRENT, utility,
         dispatch_data_empty
       ]) {
    void* const* before = (void* const*)(__bridge void*)object - 1;
    void* neighbour = *before;
    __weak id seen = object;
    Owner* owner = [Owner new];
    owner.object = object;
    CHECK(seen == owner.object && [object isKindOfClass:NSObject.class]);
    CHECK(*before == neighbour);
  }
}

TEST(locks_and_associations) {
  static char key;
  in_dead_frame(^{
    dispatch_queue_t queue = dispatch_queue_create("decorated", NULL);
    objc_setAssociatedObject(queue, &key, [Witness new], OBJC_ASSOCIATION_RETAIN);
    @synchronized(queue) {
      dispatch_sync(queue, ^{
        [objc_getAssociatedObject(queue, &key) note:queue];
      });
    }
  });
  CHECK_STR(take_notes(), "<OS_dispatch_queue_serial: decorated>");
  await_witness_death();
  CHECK_RAISES(NSInvalidArgumentException, (void)[[workers() class] new]);
}

TEST(data_is_nsdata) {
  dispatch_data_t pieces = dispatch_data_create_concat(data_of("re"), data_of("lay"));
  NSData* data = (NSData*)pieces;
  CHECK([data isEqual:[NSData dataWithBytes:"relay" length:5]]);
  CHECK(data.bytes == data.bytes && [data copy] == data);
  CHECK_EQ(memcmp(((NSData*)dispatch_data_create_subrange(pieces, 3, 2)).bytes, "ay", 2), 0);
  CHECK([(NSData*)dispatch_data_empty isEqual:[NSData data]]);
}

TEST(quality_of_service) {
  const qos_class_t classes[] = {QOS_CLASS_BACKGROUND, QOS_CLASS_UTILITY, QOS_CLASS_DEFAULT,
                                 QOS_CLASS_USER_INITIATED, QOS_CLASS_USER_INTERACTIVE};
  NSMutableSet* globals = [NSMutableSet new];
  dispatch_group_t group = dispatch_group_create();
  for (size_t i = 0; i < 5; i++) {
    const qos_class_t qos = classes[i];
    dispatch_queue_t global = dispatch_get_global_queue(qos, 0);
    dispatch_queue_t own =
        dispatch_queue_create("own", dispatch_queue_attr_make_with_qos_class(NULL, qos, -2));
    int relative = 0;
    CHECK_EQ(dispatch_queue_get_qos_class(own, &relative), qos);
    CHECK_EQ(relative, -2);
    [globals addObject:global];
    for (dispatch_queue_t queue in
         @[ global, own, dispatch_queue_create_with_target("on", NULL, global) ]) {
      dispatch_group_async(group, queue, ^{
        CHECK_EQ(qos_class_self(), qos);
      });
    }
  }
  dispatch_group_wait(group, DISPATCH_TIME_FOREVER);
  CHECK_EQ(globals.count, 5);
  CHECK(dispatch_get_global_queue(DISPATCH_QUEUE_PRIORITY_HIGH, 0) ==
        dispatch_get_global_queue(QOS_CLASS_USER_INITIATED, 0));
  CHECK_EQ(qos_class_self(), qos_class_main());
  CHECK_EQ(pthread_set_qos_class_self_np(QOS_CLASS_UTILITY, 1), EINVAL);
  CHECK_EQ(pthread_set_qos_class_self_np(QOS_CLASS_UTILITY, 0), 0);
  CHECK_EQ(qos_class_self(), QOS_CLASS_UTILITY);
}
