// Compares the runtime's idea of generated records and classes with the compiler's.
#include "layouts.h"

#include <objc/encoding.h>
#include <stdio.h>
#include <string.h>

#include "check.h"

@implementation LayoutRoot
@end

// Like CHECK, but names the generated thing.
#define CHECK_FOR(name, condition) \
  ((condition) ? (void)0 : (fprintf(stderr, "%s\n", name), CHECK(condition)))

TEST(encoded_sizes_and_alignments_are_the_compilers) {
  for (const TypeCase* type = type_cases; type != type_cases + type_case_count; type++) {
    CHECK_FOR(type->name, objc_sizeof_type(type->encoding) == type->size);
    CHECK_FOR(type->name, objc_alignof_type(type->encoding) == type->alignment);
    CHECK_FOR(type->name, *objc_skip_typespec(type->encoding) == '\0');
  }
}

TEST(encoded_member_offsets_are_the_compilers) {
  for (const TypeCase* type = type_cases; type != type_cases + type_case_count; type++) {
    if (type->member_count == 0) continue;
    struct objc_struct_layout layout;
    objc_layout_structure(type->encoding, &layout);
    for (size_t i = 0; i < type->member_count; i++) {
      CHECK_FOR(type->name, objc_layout_structure_next_member(&layout));
      unsigned offset;
      objc_layout_structure_get_info(&layout, &offset, NULL, NULL);
      CHECK_FOR(type->name, type->offsets[i] == BIT_FIELD || type->offsets[i] == offset);
    }
    CHECK_FOR(type->name, !objc_layout_structure_next_member(&layout));
  }
}

void visit_ivar(Survey* survey, id object, const char* name, void* address, size_t size,
                size_t alignment) {
  Class cls = object_getClass(object);
  const ptrdiff_t offset = (char*)address - (char*)object;
  CHECK_FOR(name, offset == ivar_getOffset(class_getInstanceVariable(cls, name)));
  CHECK_FOR(name, (size_t)offset + size <= class_getInstanceSize(cls));
  CHECK_FOR(name, (uintptr_t)address % alignment == 0);

  if (survey->visited++ == survey->chosen) memset(address, 0xff, size);
  bool nonzero = false;
  for (size_t i = 0; i < size; i++) nonzero |= ((const char*)address)[i] != 0;
  survey->nonzero += nonzero;
}

// Returns how many ivars there are.
static int check_ivar_stands_alone(const ClassCase* test, int chosen) {
  enum { GUARD_BYTES = 32 };
  Class cls = objc_getRequiredClass(test->name);
  LayoutRoot* object = class_createInstance(cls, GUARD_BYTES);
  Survey writing = {chosen, 0, 0};
  test->survey(object, &writing);
  Survey reading = {-1, 0, 0};
  test->survey(object, &reading);

  CHECK_FOR(test->name, reading.nonzero == 1);
  CHECK_FOR(test->name, object_getClass(object) == cls && object->last == 0);
  const char* guard = (const char*)object + class_getInstanceSize(cls);
  for (int i = 0; i < GUARD_BYTES; i++) CHECK_FOR(test->name, guard[i] == 0);
  object_dispose(object);
  return reading.visited;
}

TEST(ivars_are_aligned_apart_and_inside_the_instance) {
  for (const ClassCase* test = class_cases; test != class_cases + class_case_count; test++) {
    const int count = check_ivar_stands_alone(test, 0);
    for (int chosen = 1; chosen < count; chosen++) check_ivar_stands_alone(test, chosen);
  }
}

// The bit-fields claim the greatest alignment in their class, yet start in the middle of a unit.
@interface BitsThenVector : LayoutRoot {
 @public
  WidestInteger bits : 42;
  Vector vector;
}
@end
@implementation BitsThenVector
@end

@interface BitsThenInteger : LayoutRoot {
 @public
  WidestInteger bits : 3;
  WidestInteger integer;
}
@end
@implementation BitsThenInteger
@end

static void survey_vector(id object, Survey* survey) {
  VISIT_BIT_FIELD(BitsThenVector, bits);
  VISIT_IVAR(BitsThenVector, vector);
}

static void survey_integer(id object, Survey* survey) {
  VISIT_BIT_FIELD(BitsThenInteger, bits);
  VISIT_IVAR(BitsThenInteger, integer);
}

TEST(wide_bit_field_does_not_misalign_its_neighbours) {
  check_ivar_stands_alone(&(ClassCase){"BitsThenVector", survey_vector}, 1);
  check_ivar_stands_alone(&(ClassCase){"BitsThenInteger", survey_integer}, 1);
}
