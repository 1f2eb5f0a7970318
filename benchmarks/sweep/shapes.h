// The shapes: what the subjects of a case are, and which one thing grows with the size.
#pragma once

#include "case.h"

typedef struct Shape {
  unsigned flag;
  const char* name;
  size_t usual_size;  // Zero if nothing grows.
  bool size_is_subject_count;
  // Fills in a subject whose names and size are set. Calls never overlap.
  void (*build)(Subject* it, size_t index);
} Shape;

enum { usual_subject_count = 64 };

extern const Shape shapes[];
extern const size_t shape_count;

// Runs on the thread that will use the subject, which so owns its objects.
void build_subject(const Shape* shape, size_t size, unsigned flags, Subject* it, size_t index);

#define GETTER_TYPES "@16@0:8"
#define SELF_IMP ((IMP)(void*)return_self)
id return_self(id self, SEL selector);

// Those of a strong, nonatomic object property.
enum { attribute_count = 3 };
extern const objc_property_attribute_t attributes[attribute_count];
