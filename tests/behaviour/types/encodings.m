// Reading the encodings of types, methods, blocks and properties.
#include <objc/encoding.h>
#include <stdlib.h>
#include <string.h>

#include "check.h"

#define CHECK_COPY(call, expected) \
  do {                             \
    char* copy = (call);           \
    CHECK_STR(copy, expected);     \
    free(copy);                    \
  } while (0)

typedef float Vector __attribute__((vector_size(16)));
struct Point {
  short x, y;
};

@protocol Marker
@end

__attribute__((objc_root_class))
@interface Sample {
  Class isa;
}
@property (nonatomic, readonly, getter=owner) Sample<Marker>* parent;
@end

@implementation Sample
- (oneway void)take:(in const char*)text point:(struct Point)point block:(void (^)(int))block {
}
- (Vector)scaled:(int)factor {
  return (Vector){0};
}
@end

static Method method(const char* name) {
  return class_getInstanceMethod(objc_getClass("Sample"), sel_registerName(name));
}

TEST(method_types_come_apart) {
  Method take = method("take:point:block:");
  CHECK_EQ(method_getNumberOfArguments(take), 5);
  CHECK_EQ(method_get_number_of_arguments(take), 5);
  CHECK_COPY(method_copyReturnType(take), "Vv");
  const char* arguments[] = {"@", ":", "rn*", "{Point=ss}", "@?"};
  for (unsigned i = 0; i < 5; i++) CHECK_COPY(method_copyArgumentType(take, i), arguments[i]);
  CHECK(method_copyArgumentType(take, 5) == NULL);
  CHECK(method_copyArgumentType(take, UINT_MAX) == NULL);
}

TEST(method_types_fill_buffers_as_strncpy_does) {
  Method take = method("take:point:block:");
  char buffer[] = "xxxxx";
  method_getArgumentType(take, 3, buffer, 4);
  CHECK_STR(buffer, "{Poix");
  method_getReturnType(take, buffer, 4);
  CHECK(memcmp(buffer, "Vv\0\0x", 5) == 0);
  method_getArgumentType(take, 5, buffer, 4);
  CHECK(memcmp(buffer, "\0\0\0\0x", 5) == 0);
}

TEST(result_that_clang_cannot_encode_keeps_the_arguments_in_place) {
  Method scaled = method("scaled:");
  CHECK_EQ(method_getNumberOfArguments(scaled), 3);
  CHECK_COPY(method_copyReturnType(scaled), "");
  CHECK_COPY(method_copyArgumentType(scaled, 2), "i");
}

TEST(block_signature_becomes_that_of_the_matching_method) {
  id block = (id) ^ (Sample * receiver, int factor) { return (Vector){0}; };
  CHECK_COPY(block_copyIMPTypeEncoding_np(block), method_getTypeEncoding(method("scaled:")));
  block = (id) ^ (Class receiver, Sample * other, void (^then)(int)) {};
  CHECK_COPY(block_copyIMPTypeEncoding_np(block),
             sizeof(id) == 8 ? "v32@0:8@16@?24" : "v16@0:4@8@?12");
  block = (id) ^ (int not_a_receiver) {};
  CHECK(block_copyIMPTypeEncoding_np(block) == NULL);
  block = (id) ^ {};
  CHECK(block_copyIMPTypeEncoding_np(block) == NULL);
}

TEST(qualifiers_and_offsets_are_skipped) {
  CHECK_STR(objc_skip_type_qualifiers("rnNoORV^i"), "^i");
  CHECK_EQ(objc_get_type_qualifiers("VOo@"), _F_ONEWAY | _F_BYCOPY | _F_OUT);
  CHECK_EQ(objc_get_type_qualifiers("RN@"), _F_BYREF | _F_INOUT);
  CHECK_EQ(objc_get_type_qualifiers("r*"), _F_CONST);
  CHECK_EQ(objc_get_type_qualifiers("^r*"), 0);
  CHECK_STR(objc_skip_typespec("r^{A=i}16@0"), "16@0");
  CHECK_STR(objc_skip_argspec("r^{A=i}16@0"), "@0");
  CHECK_STR(objc_skip_argspec("i+8@"), "@");
}

TEST(sizes_are_rounded) {
  CHECK_EQ(objc_promoted_size("c"), sizeof(void*));
  CHECK_EQ(objc_promoted_size("[9c]"), 8 + sizeof(void*));
  CHECK_EQ(objc_promoted_size("v"), 0);
  CHECK_EQ(objc_aligned_size("{A=ic}"), 2 * sizeof(int));
}

TEST(vectors_in_gccs_form_are_measured) {
  struct Holder {
    char tag;
    _Alignas(16) Vector vector;  // ARM would give it 8.
  };
  CHECK_EQ(objc_sizeof_type("{Holder=c![16,16f]}"), sizeof(struct Holder));
  CHECK_EQ(objc_alignof_type("{Holder=c![16,16f]}"), _Alignof(struct Holder));
}

TEST(named_members_are_told_from_class_names) {
  struct objc_struct_layout layout;
  objc_layout_structure("{A=\"a\"@\"b\"@\"Text\"\"c\"c}", &layout);
  const char* expected[] = {"@\"b\"@\"Text\"\"c\"c}", "@\"Text\"\"c\"c}", "c}"};
  for (unsigned i = 0; i < 3; i++) {
    unsigned offset, alignment;
    const char* type;
    CHECK(objc_layout_structure_next_member(&layout));
    objc_layout_structure_get_info(&layout, &offset, &alignment, &type);
    CHECK_EQ(offset, i * sizeof(id));
    CHECK_EQ(alignment, i < 2 ? sizeof(id) : 1);
    CHECK_STR(type, expected[i]);
  }
  CHECK(!objc_layout_structure_next_member(&layout));
  CHECK(!objc_layout_structure_next_member(&layout));
}

TEST(property_attributes_come_apart) {
  objc_property_t parent = class_getProperty(objc_getClass("Sample"), "parent");
  const objc_property_attribute_t expected[] = {
      {"T", "@\"Sample<Marker>\""}, {"R", ""}, {"N", ""}, {"G", "owner"}, {"V", "_parent"}};
  unsigned count;
  objc_property_attribute_t* list = property_copyAttributeList(parent, &count);
  CHECK_EQ(count, 5);
  for (unsigned i = 0; i < count; i++) {
    CHECK_STR(list[i].name, expected[i].name);
    CHECK_STR(list[i].value, expected[i].value);
    CHECK_COPY(property_copyAttributeValue(parent, expected[i].name), expected[i].value);
  }
  free(list);
  CHECK(property_copyAttributeValue(parent, "S") == NULL);
}

TEST(short_types_end_where_they_should) {
  const char* types[] = {"i", "v", "@", "@?", "@\"Sample\"", "@?<v@?i>", "^i", "Ai", "jd"};
  for (size_t i = 0; i < sizeof types / sizeof *types; i++) {
    char text[32];
    CHECK_STR(objc_skip_typespec(strcat(strcpy(text, types[i]), "16:")), "16:");
    CHECK_STR(objc_skip_argspec(text), ":");
  }
}

TEST(a_letter_inside_a_value_is_no_attribute) {
  objc_property_t parent = class_getProperty(objc_getClass("Sample"), "parent");
  const char* names[] = {"", "M", "o", ",", "TR"};
  for (size_t i = 0; i < 5; i++) CHECK(!property_copyAttributeValue(parent, names[i]));
}

TEST(null_arguments_give_nothing) {
  CHECK(!objc_skip_type_qualifiers(NULL) && !objc_skip_typespec(NULL) && !objc_skip_argspec(NULL));
  CHECK(!objc_sizeof_type(NULL) && !objc_alignof_type(NULL) && !objc_get_type_qualifiers(NULL));
  CHECK(!objc_aligned_size(NULL) && !objc_promoted_size(NULL));
  CHECK(!method_getNumberOfArguments(NULL) && !method_copyReturnType(NULL));
  CHECK(!method_copyArgumentType(NULL, 0) && !block_copyIMPTypeEncoding_np(nil));
  method_getReturnType(method("scaled:"), NULL, 8);

  unsigned number = 1;
  CHECK(!property_copyAttributeList(NULL, &number) && number == 0);
  CHECK(!property_copyAttributeValue(NULL, "T"));

  struct objc_struct_layout layout;
  objc_layout_structure("{A=i}", NULL);
  objc_layout_structure(NULL, &layout);
  CHECK(!objc_layout_structure_next_member(&layout) && !objc_layout_structure_next_member(NULL));
  number = 1;
  objc_layout_structure_get_info(NULL, &number, NULL, NULL);
  CHECK_EQ(number, 0);
}

OUTPUT_TEST(malformed_encoding_is_refused, "refusing the type encoding '.Cut=i': it ends too") {
  CHECK_EQ(objc_sizeof_type("{Cut=i"), 0);
  CHECK_STR(objc_skip_typespec("{Cut=i"), "");
  CHECK_STR(objc_skip_argspec("x8i16"), "");
  struct objc_struct_layout layout;
  objc_layout_structure("{Cut=i", &layout);
  CHECK(!objc_layout_structure_next_member(&layout));
}

// clang-format off
#define NEST_1(type) struct { char first; type inner; }
#define NEST_3(type) NEST_1(NEST_1(NEST_1(type)))
#define NEST_9(type) NEST_3(NEST_3(NEST_3(type)))
#define NEST_27(type) NEST_9(NEST_9(NEST_9(type)))
// clang-format on

TEST(any_depth_is_measured) {
  typedef NEST_27(short) Shallow;
  typedef NEST_27(NEST_27(Shallow)) Deep;
  CHECK_EQ(objc_sizeof_type(@encode(Deep)), sizeof(Deep));
  static char pointers[1 << 16];
  memset(pointers, '^', sizeof pointers - 3);
  strcat(pointers, "id");
  CHECK_EQ(objc_sizeof_type(pointers), sizeof(void*));
  CHECK_STR(objc_skip_typespec(pointers), "d");
}

OUTPUT_TEST(part_without_a_size_is_not_guessed, "cannot measure the type encoding '.Guarded=") {
  struct Guarded {
    _Atomic(struct Point) point;
  };
  CHECK_EQ(objc_sizeof_type(@encode(struct Guarded)), 0);
}
