// What layouts.m shares with the source that generate_layouts.py writes.
#pragma once

#include <objc/runtime.h>
#include <stdbool.h>

#ifdef __SIZEOF_INT128__
typedef __int128 WidestInteger;
#else
typedef long long WidestInteger;
#endif
typedef int (*Function)(int);
typedef void (^Block)(id);
typedef float Vector __attribute__((vector_size(16)));
typedef struct {
  _Alignas(32) char byte;
} Aligned32;
typedef struct {
  _Alignas(64) char byte;
} Aligned64;

// A type as the compiler sees it.
typedef struct {
  const char* name;
  const char* encoding;
  size_t size;
  size_t alignment;
  size_t member_count;
  size_t offsets[14];
} TypeCase;

#define BIT_FIELD SIZE_MAX  // In place of an offset.
#define TYPE_CASE(type, member_count, ...)                                            \
  {                                                                                   \
    #type, @encode(type), sizeof(type), _Alignof(type), member_count, { __VA_ARGS__ } \
  }

// One pass over all the ivars of an object, which sets every bit of the chosen one.
typedef struct {
  int chosen;
  int visited;
  int nonzero;
} Survey;

typedef struct {
  const char* name;
  void (*survey)(id object, Survey* survey);
} ClassCase;

void visit_ivar(Survey* survey, id object, const char* name, void* address, size_t size,
                size_t alignment);

#define VISIT_IVAR(cls, ivar)                                                                   \
  visit_ivar(survey, object, #ivar, (void*)&((cls*)object)->ivar, sizeof(((cls*)object)->ivar), \
             _Alignof(__typeof__(((cls*)object)->ivar)))

// Zero less one is all ones, at any width.
#define VISIT_BIT_FIELD(cls, ivar)                                                          \
  if (survey->visited++ == survey->chosen && !((cls*)object)->ivar) ((cls*)object)->ivar--; \
  survey->nonzero += ((cls*)object)->ivar != 0

// Ends on an odd byte, so that subclasses start in its padding.
__attribute__((objc_root_class))
@interface LayoutRoot {
 @public
  Class isa;
  char last;
}
@end

extern const TypeCase type_cases[];
extern const size_t type_case_count;
extern const ClassCase class_cases[];
extern const size_t class_case_count;
