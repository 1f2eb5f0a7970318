// What the rest of the runtime asks of type encodings. Nothing here locks or prints.
#pragma once

#include <cstddef>

namespace baton {

// Empty types say as little as null ones.
inline const char* types_or_null(const char* types) { return types && *types ? types : nullptr; }

// Whether two method encodings mean the same for typed dispatch. This is an equivalence on all
// strings, malformed ones too; null equals only null. It ignores numbers (frame offsets, array
// lengths), qualifiers, quoted names, block signatures, the spelling of a pointer to bytes, and the
// members of a named record behind a pointer, which one file may see and another not.
bool same_signature(const char* a, const char* b);

// Whether a call made with the types `sent` suits a method that has the types `taken`, because
// each value travels in the same way. True also where an encoding is empty or cannot be read.
bool passed_alike(const char* sent, const char* taken);

// Whether a method that has the types `taken` may answer a send that has `sent`, although they are
// not the same signature. Each value must keep its kind (object, integer, pointer, floating point,
// record) and its place among the arguments, but may be spelt otherwise.
enum class Fit {
  none,
  direct,
  // Apple's compilers return a small integer as an int, so Apple's code takes it for one. Here its
  // upper bits are undefined, and must be filled in.
  widened,
};
Fit fit_of(const char* sent, const char* taken);
// For Fit::widened, the arguments after the selector take no more words than this.
inline constexpr std::size_t most_widened_words = 16;

// `aggregate` covers records and complex numbers; `other` covers null and malformed encodings.
enum class ReturnKind { other, floating, long_double, aggregate };
ReturnKind return_kind(const char* method_types);

// 0 for void, and where the encoding does not tell.
std::size_t return_size(const char* method_types);

// How a number or a pointer is passed. The default stands for none.
struct Scalar {
  std::size_t size = 0;
  bool floating = false;

  bool operator==(const Scalar&) const = default;
};

// What calling conventions ask about a result. An array counts as one of its elements.
struct ResultShape {
  std::size_t size = 0;  // 0 where the encoding does not tell.
  std::size_t scalar_count = 0;
  Scalar first = {};
  Scalar second = {};
  bool is_uniform = true;
};
ResultShape result_shape(const char* method_types);

}  // namespace baton
