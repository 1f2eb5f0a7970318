// What the rest of the runtime asks of type encodings. Nothing here allocates, locks or prints.
#pragma once

#include <cstddef>

namespace baton {

// Whether two method encodings mean the same for typed dispatch. This is an equivalence on all
// strings, malformed ones too; null equals only null. It ignores numbers (frame offsets, array
// lengths), qualifiers, quoted names, block signatures, the spelling of a pointer to bytes, and the
// members of a named record behind a pointer, which one file may see and another not.
bool same_signature(const char* a, const char* b);

// `aggregate` covers records and complex numbers; `other` covers null and malformed encodings.
enum class ReturnKind { other, floating, long_double, aggregate };
ReturnKind return_kind(const char* method_types);

// 0 for void, and where the encoding does not tell.
std::size_t return_size(const char* method_types);

}  // namespace baton
