// How a case of the sweep is written: one call, made for each of many subjects.
#pragma once

#include <objc/encoding.h>
#include <objc/message.h>
#include <objc/objc-arc.h>
#include <objc/runtime.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

// What one call works on. Its shape fills the first part; a case may fill the rest.
typedef struct Subject {
  size_t size;
  Class cls;
  id object, value;
  SEL selector;
  Protocol *protocol, *inherited_protocol;
  const void* key;
  const char* encoding;
  // Of the class and its protocol; of a method, an ivar and a property; of nothing yet.
  char name[24], member[24], new_name[24];

  id slot, other_slot;
  SEL new_selector;
  Method method, other_method;
  Ivar ivar;
  objc_property_t property;
  void* memory;
} Subject;

// A case runs once for each shape that it names. shapes.m says what each is.
enum {
  PLAIN = 1 << 0,
  OBJECTS = 1 << 1,
  ASSOCIATIONS = 1 << 2,
  WEAK_REFERENCES = 1 << 3,
  POOL_ENTRIES = 1 << 4,
  FRAMES = 1 << 5,
  FIELDS = 1 << 6,
  SELECTORS = 1 << 7,
  CLASSES = 1 << 8,
  DEPTH = 1 << 9,
  SUBCLASSES = 1 << 10,
  METHODS = 1 << 11,
  IVARS = 1 << 12,
  PROPERTIES = 1 << 13,
  PROTOCOLS = 1 << 14,
  ADOPTIONS = 1 << 15,
  REQUIREMENTS = 1 << 16,
  COMPILED = 1 << 17,

  ONCE = 1 << 24,    // The call cannot be repeated for a subject, so there is no warm figure.
  POOLED = 1 << 25,  // It autoreleases: each pass has a pool, whose cost is included.
  UNSENT = 1 << 26,  // The classes have had no message, and have no instances.
};

// Returns whether the runtime gave the right answer for each of the subjects.
typedef bool Pass(Subject* subjects, size_t count);

typedef struct Case {
  const char* functions;  // The exported functions that are timed, joined by '+'.
  const char* variant;
  unsigned flags;
  Pass *before, *timed, *after;
} Case;

void add_case(Case added);

#define DEFINE_PASS(name, condition)                                                   \
  static bool name(Subject* subjects, size_t count) {                                  \
    bool right = true;                                                                 \
    for (Subject* it = subjects; it != subjects + count; ++it) right &= !!(condition); \
    return right;                                                                      \
  }
#define DEFINE_CASE(line, functions, variant, flags, before, timed, after)                  \
  DEFINE_PASS(before_##line, before)                                                        \
  DEFINE_PASS(timed_##line, timed)                                                          \
  DEFINE_PASS(after_##line, after)                                                          \
  __attribute__((constructor)) static void add_##line(void) {                               \
    add_case((Case){functions, variant, flags, before_##line, timed_##line, after_##line}); \
  }
#define DEFINE_CASE_AT(line, ...) DEFINE_CASE(line, __VA_ARGS__)

// `before`, `timed` and `after` are conditions on the subject `it`, and all must hold.
#define STAGED(functions, variant, flags, before, timed, after) \
  DEFINE_CASE_AT(__LINE__, functions, variant, flags, before, timed, after)
#define GIVEN(functions, variant, flags, before, timed) \
  STAGED(functions, variant, flags, before, timed, true)
#define CASE(functions, variant, flags, timed) STAGED(functions, variant, flags, true, timed, true)

// Makes a condition of a call whose effect a later one checks.
#define DO(call) ((void)(call), true)
#define CALL_AS(type, function) ((type)(void*)(function))

// Whether a "copy" function returned something.
static inline bool freed(const void* copy) {
  const bool is_present = copy != NULL;
  free((void*)copy);
  return is_present;
}

static inline bool same_text(const char* text, const char* expected) {
  return text != NULL && strcmp(text, expected) == 0;
}

static inline bool has_count(id object, size_t count) {
  return object_getRetainCount_np(object) == count;
}

// Whether the object had one owner, who has now let go.
static inline bool released(id object) { return object != nil && DO(objc_release(object)); }

typedef id (*Getter)(id, SEL);

// Every method that a shape adds returns its receiver.
static inline bool answers(id object, SEL selector) {
  return CALL_AS(Getter, objc_msgSend)(object, selector) == object;
}
