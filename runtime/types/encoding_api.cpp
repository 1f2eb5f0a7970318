// The functions of <objc/encoding.h> that skip and measure types.
#include <objc/encoding.h>

#include <cstring>

#include "types/encoding_parser.h"
#include "types/encoding_syntax.h"

namespace baton {
namespace {

unsigned qualifier_flag(char qualifier) {
  switch (qualifier) {
    case 'r':  // _F_CONST is the same bit.
    case 'n':
      return _F_IN;
    case 'o':
      return _F_OUT;
    case 'N':
      return _F_INOUT;
    case 'O':
      return _F_BYCOPY;
    case 'R':
      return _F_BYREF;
    case 'V':
      return _F_ONEWAY;
    default:
      return 0;
  }
}

}  // namespace
}  // namespace baton

using namespace baton;

const char* objc_skip_type_qualifiers(const char* type) {
  return type == nullptr ? nullptr : skip_qualifiers(type);
}

const char* objc_skip_typespec(const char* type) {
  if (type == nullptr || *type == '\0') return type;
  if (const char* end = skip_simple_type(type)) return end;
  const char* end = parse_type_or_warn(type).end;
  return end != nullptr ? end : type + std::strlen(type);
}

const char* objc_skip_argspec(const char* type) {
  if (type == nullptr) return nullptr;
  SignatureReader reader(type);
  if (!reader.next()) return type + std::strlen(type);
  return type + reader.type().size() + reader.frame_offset().size();
}

size_t objc_sizeof_type(const char* type) { return measure_or_warn(type).size; }

size_t objc_alignof_type(const char* type) { return measure_or_warn(type).alignment; }

size_t objc_aligned_size(const char* type) {
  const Layout layout = measure_or_warn(type);
  return layout.known() ? round_up(layout.size, layout.alignment) : 0;
}

size_t objc_promoted_size(const char* type) {
  return round_up(measure_or_warn(type).size, sizeof(void*));
}

unsigned objc_get_type_qualifiers(const char* type) {
  unsigned flags = 0;
  for (; type != nullptr && is_qualifier(*type); ++type) flags |= qualifier_flag(*type);
  return flags;
}
