// Reading type encodings, the strings that @encode makes.
//
// A malformed encoding is refused with a warning: sizes are then 0, and the skipping functions
// return the end of the string.
//
// Results are those of the type as encoded, and clang leaves things out: packing and alignment
// attributes, whether a bit-field has a name, the byte of an empty C++ class, and members that are
// vectors (GCC's form, ![size,alignment type], is understood). Where the gap shows, as for _Float16
// or an _Atomic structure, the size is 0, with a warning.
#ifndef __LIBOBJC_ENCODING_H_INCLUDED__
#define __LIBOBJC_ENCODING_H_INCLUDED__
#if defined(__clang__) && !defined(__OBJC_RUNTIME_INTERNAL__)
#pragma clang system_header
#endif

#include "runtime.h"

OBJC_EXTERN_C_BEGIN

/// Passes over qualifiers such as `const` and `oneway`.
OBJC_PUBLIC const char* objc_skip_type_qualifiers(const char* type);
/// Passes over one type and its qualifiers.
OBJC_PUBLIC const char* objc_skip_typespec(const char* type);
/// Passes over one type and the frame offset that follows it in a method encoding.
OBJC_PUBLIC const char* objc_skip_argspec(const char* type);

/// `sizeof` the first type in the string; 0 for void.
OBJC_PUBLIC size_t objc_sizeof_type(const char* type);
/// `_Alignof` the first type in the string; 0 for void.
OBJC_PUBLIC size_t objc_alignof_type(const char* type);
/// The size, rounded up to the alignment.
OBJC_PUBLIC size_t objc_aligned_size(const char* type);
/// The size, rounded up to whole pointers.
OBJC_PUBLIC size_t objc_promoted_size(const char* type);

/// The method's selector, with its types.
OBJC_PUBLIC SEL method_getTypedSelector_np(Method method) OBJC_NONPORTABLE;
/// GCC's name for method_getNumberOfArguments().
OBJC_PUBLIC unsigned method_get_number_of_arguments(struct objc_method* method);

/// The qualifiers at the start of `type`, as _F_ bits.
OBJC_PUBLIC unsigned objc_get_type_qualifiers(const char* type);

#define _F_CONST 0x01
#define _F_IN 0x01
#define _F_OUT 0x02
#define _F_INOUT 0x03
#define _F_BYCOPY 0x04
#define _F_BYREF 0x08
#define _F_ONEWAY 0x10
#define _F_GCINVISIBLE 0x20

/// A position among the members of a structure or union. The fields belong to the runtime.
struct objc_struct_layout {
  const char* original_type;
  const char* type;
  const char* prev_type;
  unsigned int record_size;
  unsigned int record_align;
};

/// Places `layout` before the first member of `type`.
OBJC_PUBLIC void objc_layout_structure(const char* type, struct objc_struct_layout* layout);
/// Moves to the next member. Returns NO if there is none.
OBJC_PUBLIC BOOL objc_layout_structure_next_member(struct objc_struct_layout* layout);
/// The offset in bytes, alignment and encoding of the current member. Any output may be null.
OBJC_PUBLIC void objc_layout_structure_get_info(struct objc_struct_layout* layout,
                                                unsigned int* offset, unsigned int* align,
                                                const char** type);

OBJC_EXTERN_C_END

#endif
