// Reading type encodings.
#include "shapes.h"

#define BYTES (it->size * sizeof(int))

static bool walks_fields(const Subject* it) {
  struct objc_struct_layout layout;
  size_t fields = 0;
  objc_layout_structure(it->encoding, &layout);
  while (objc_layout_structure_next_member(&layout)) {
    unsigned offset, alignment;
    const char* type;
    objc_layout_structure_get_info(&layout, &offset, &alignment, &type);
    fields += type[0] == 'i';
  }
  return fields == it->size;
}

CASE("objc_sizeof_type", "", FIELDS, objc_sizeof_type(it->encoding) == BYTES)
CASE("objc_sizeof_type", "scalar", PLAIN, objc_sizeof_type("d") == sizeof(double))
CASE("objc_alignof_type", "", FIELDS, objc_alignof_type(it->encoding) == _Alignof(int))
CASE("objc_alignof_type", "scalar", PLAIN, objc_alignof_type("i") == _Alignof(int))
CASE("objc_aligned_size", "", FIELDS, objc_aligned_size(it->encoding) == BYTES)
CASE("objc_promoted_size", "", FIELDS, objc_promoted_size(it->encoding) == BYTES)
CASE("objc_skip_typespec", "", FIELDS, !*objc_skip_typespec(it->encoding))
CASE("objc_skip_typespec", "scalar", PLAIN, *objc_skip_typespec("i@") == '@')
CASE("objc_skip_argspec", "", FIELDS, !*objc_skip_argspec(it->encoding))
CASE("objc_skip_argspec", "scalar", PLAIN, *objc_skip_argspec("v16@0:8") == '@')
CASE("objc_skip_type_qualifiers", "", PLAIN, *objc_skip_type_qualifiers("rn*") == '*')
CASE("objc_get_type_qualifiers", "", PLAIN, objc_get_type_qualifiers("Vv") == _F_ONEWAY)
CASE("objc_layout_structure+objc_layout_structure_next_member+objc_layout_structure_get_info",
     "all", FIELDS, walks_fields(it))
