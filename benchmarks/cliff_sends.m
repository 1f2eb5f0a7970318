// The cliffs of dispatch: method caches, misses and changes of methods.
#include <objc/hooks.h>

#include "class_factory.h"
#include "cliffs.h"
#include "clock.h"
#include "loop.h"
#include "model.h"

enum { send_count = 300000 };

static const char counter_types[] = "q16@0:8";

static long return_one(id self, SEL selector) {
  (void)self;
  (void)selector;
  return 1;
}

static long send_long(id receiver, SEL selector) {
  return ((long (*)(id, SEL))(void*)objc_msgSend)(receiver, selector);
}

// Registered one after another, as the selectors of one image are.
static SEL* make_consecutive_selectors(size_t count) {
  SEL* selectors = calloc(count, sizeof(SEL));
  require(selectors != NULL, "there is memory for the selectors");
  for (size_t i = 0; i < count; ++i) {
    char name[32];
    snprintf(name, sizeof name, "consecutive%zu", i);
    selectors[i] = sel_registerTypedName_np(name, counter_types);
  }
  return selectors;
}

static Class make_class_with(const SEL* selectors, size_t count) {
  Class cls = make_scattered_class(NULL, 0);
  for (size_t i = 0; i < count; ++i) {
    require(class_addMethod(cls, selectors[i], (IMP)(void*)return_one, counter_types),
            "a method can be added");
  }
  return cls;
}

// Asks about each method and then sends it, as key-value coding does.
static void introspect_and_send(id object, const SEL* selectors, size_t count) {
  for (size_t i = 0; i < count; ++i) {
    require(class_getInstanceMethod(object_getClass(object), selectors[i]) != NULL &&
                send_long(object, selectors[i]) == 1,
            "a method is found and runs");
  }
}

static double time_sends(id object, const SEL* selectors, size_t count) {
  const size_t passes = send_count / count;
  long answered = 0;
  const double start = cpu_nanoseconds();
  for (size_t pass = 0; pass < passes; ++pass) {
    for (size_t i = 0; i < count; ++i) answered += send_long(object, selectors[i]);
  }
  const double elapsed = cpu_nanoseconds() - start;
  require((size_t)answered == passes * count, "every message is answered");
  return elapsed / (double)answered;
}

double time_introspected_sends(void) {
  enum { method_count = 300 };
  SEL* selectors = make_consecutive_selectors(method_count);
  id object = [[make_class_with(selectors, method_count) alloc] init];
  introspect_and_send(object, selectors, method_count);
  return time_sends(object, selectors, method_count);
}

// Runs a power of two apart fall on the same places of a table that is indexed by the low bits.
double time_overlapping_sends(void) {
  enum { run_count = 3, run_length = 100, distance = 4096, method_count = run_count * run_length };
  SEL* all = make_consecutive_selectors((size_t)run_count * distance);
  SEL selectors[method_count];
  for (size_t i = 0; i < method_count; ++i) {
    selectors[i] = all[i / run_length * distance + i % run_length];
  }
  id object = [[make_class_with(selectors, method_count) alloc] init];
  for (size_t i = 0; i < method_count; ++i) send_long(object, selectors[i]);
  return time_sends(object, selectors, method_count);
}

@interface Immortal : BenchObject
@end

@implementation Immortal

- (instancetype)autorelease {
  return self;
}

@end

double time_overridden_autorelease(void) {
  id object = [[Immortal alloc] init];
  // Through the messenger, since clang may turn the message into a call of objc_autorelease.
  id (*send)(id, SEL) = (id(*)(id, SEL))(void*)objc_msgSend;
  size_t answered = 0;
  const double start = cpu_nanoseconds();
  REPEAT(send_count) { answered += send(object, @selector(autorelease)) == object; }
  const double elapsed = cpu_nanoseconds() - start;
  require(answered == send_count, "-autorelease returns its receiver");
  return elapsed / (double)send_count;
}

static IMP forward_to_one(id receiver, SEL selector) {
  (void)receiver;
  (void)selector;
  return (IMP)(void*)return_one;
}

double time_forwarded_sends(void) {
  __objc_msg_forward2 = forward_to_one;
  SEL missing = sel_registerName("notImplemented");
  return time_sends([[Item alloc] init], &missing, 1);
}

static double time_inside_initialize;

@interface BusyInitializer : BenchObject
@end

@implementation BusyInitializer

+ (void)initialize {
  SEL selector = @selector(one);
  time_inside_initialize = time_sends([[self alloc] init], &selector, 1);
}

- (long)one {
  return 1;
}

@end

double time_sends_in_initialize(void) {
  [[[BusyInitializer alloc] init] doNothing];
  require(time_inside_initialize > 0, "+initialize runs");
  return time_inside_initialize;
}

@interface SwizzledLeaf : BenchObject
@end

@implementation SwizzledLeaf

- (long)first {
  return 1;
}

- (long)second {
  return 2;
}

@end

double time_leaf_swizzle(void) {
  enum { other_classes = 10000, exchanges = 201 };
  REPEAT(other_classes) { [[[make_scattered_class(NULL, 0) alloc] init] doNothing]; }
  SwizzledLeaf* leaf = [[SwizzledLeaf alloc] init];
  require([leaf first] == 1 && [leaf second] == 2, "the leaf's methods run");
  // From the list, which unlike a search by selector need not tell the runtime their class.
  Method* methods = class_copyMethodList(object_getClass(leaf), &(unsigned){0});
  const double start = cpu_nanoseconds();
  REPEAT(exchanges) { method_exchangeImplementations(methods[0], methods[1]); }
  const double elapsed = cpu_nanoseconds() - start;
  require([leaf first] == 2 && [leaf second] == 1, "an odd number of exchanges swaps the methods");
  free(methods);
  return elapsed / (double)exchanges;
}

double bytes_of_worst_cache(double (*bytes_in_use)(void)) {
  enum { selector_count = 20000, method_count = 8 };
  SEL* selectors = make_consecutive_selectors(selector_count);
  double worst = 0;
  for (size_t first = 0; first < selector_count; first += method_count) {
    Class cls = make_class_with(selectors + first, method_count);
    const double before = bytes_in_use();
    introspect_and_send([[cls alloc] init], selectors + first, method_count);
    const double growth = bytes_in_use() - before;
    if (growth > worst) worst = growth;
  }
  return worst;
}

double bytes_of_failed_questions(double (*bytes_in_use)(void)) {
  enum { class_count = 500, selector_count = 1000 };
  SEL* selectors = make_consecutive_selectors(selector_count);
  Class classes[class_count];
  for (size_t i = 0; i < class_count; ++i) {
    classes[i] = make_scattered_class(NULL, 0);
    [[[classes[i] alloc] init] doNothing];
  }
  const double before = bytes_in_use();
  for (size_t i = 0; i < class_count; ++i) {
    for (size_t k = 0; k < selector_count; ++k) {
      require(!class_respondsToSelector(classes[i], selectors[k]), "a class lacks the method");
    }
  }
  return bytes_in_use() - before;
}
