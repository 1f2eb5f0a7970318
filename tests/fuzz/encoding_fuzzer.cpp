// Feeds arbitrary text to everything that reads type encodings.
#include <objc/blocks_runtime.h>
#include <objc/encoding.h>

#include <bit>
#include <cstring>

#include "fuzz.h"
#include "types/encoding.h"

// Here a method or a block is nothing but its encoding.
const char* method_getTypeEncoding(Method method) { return reinterpret_cast<const char*>(method); }
const char* _Block_signature(void* block) { return static_cast<const char*>(block); }

namespace {

void check_skipping_advances(const char* text, const char* (*skip)(const char*)) {
  const char* end = text + std::strlen(text);
  while (text != end) {
    const char* next = skip(text);
    REQUIRE(next > text && next <= end);
    text = next;
  }
}

void check_layout(const char* text) {
  const std::size_t size = objc_sizeof_type(text);
  const std::size_t alignment = objc_alignof_type(text);
  REQUIRE(alignment == 0 ? size == 0 : std::has_single_bit(alignment));
  REQUIRE(objc_aligned_size(text) >= size && objc_promoted_size(text) >= size);
  if (baton::return_kind(text) == baton::ReturnKind::aggregate) {
    REQUIRE(baton::return_size(text) == size);
  }

  objc_struct_layout layout;
  objc_layout_structure(text, &layout);
  const char* previous = text;
  while (objc_layout_structure_next_member(&layout)) {
    unsigned offset = 0;
    unsigned member_alignment = 0;
    const char* type = nullptr;
    objc_layout_structure_get_info(&layout, &offset, &member_alignment, &type);
    REQUIRE(type > previous && member_alignment != 0);
    previous = type;
    if (*objc_skip_type_qualifiers(type) == 'b') continue;
    REQUIRE(offset % member_alignment == 0 && offset <= size && member_alignment <= alignment);
  }
}

void check_method(char* text) {
  auto* method = reinterpret_cast<Method>(text);
  const unsigned count = method_getNumberOfArguments(method);
  if (count != 0) {
    char* last = method_copyArgumentType(method, count - 1);
    REQUIRE(last != nullptr && method_copyArgumentType(method, count) == nullptr);
    char start[4];
    method_getArgumentType(method, count - 1, start, sizeof start);
    REQUIRE(std::strncmp(start, last, sizeof start) == 0);
    std::free(last);
  }
  std::free(method_copyReturnType(method));
  std::free(block_copyIMPTypeEncoding_np(reinterpret_cast<id>(text)));
}

void check_equivalence(const char* a, const char* b, const char* c) {
  using baton::same_signature;
  REQUIRE(same_signature(a, b) == same_signature(b, a));
  // Only the result decides whether it is widened, and that is in one direction.
  REQUIRE(baton::fit_of(a, b) != baton::Fit::widened || baton::fit_of(b, a) != baton::Fit::widened);
  if (same_signature(a, b)) REQUIRE(same_signature(a, c) == same_signature(b, c));
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  std::vector<char> text = tight_string(data, size);
  check_skipping_advances(text.data(), objc_skip_typespec);
  check_skipping_advances(text.data(), objc_skip_argspec);
  check_layout(text.data());
  check_method(text.data());

  const std::size_t third = size / 3;
  check_equivalence(tight_string(data, third).data(), tight_string(data + third, third).data(),
                    tight_string(data + 2 * third, size - 2 * third).data());
  return 0;
}
