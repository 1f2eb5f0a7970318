// The functions that pick a method's encoding apart.
#include <objc/encoding.h>

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <optional>

#include "types/caller_strings.h"
#include "types/encoding_parser.h"

namespace baton {
namespace {

using OptionalType = std::optional<std::string_view>;

// The result is at position 0, `self` at 1.
[[gnu::always_inline]] inline OptionalType type_at(Method method, std::uint64_t position) {
  SignatureReader reader(method_getTypeEncoding(method));
  while (reader.next()) {
    if (position-- == 0) return reader.type();
  }
  return std::nullopt;
}

OptionalType argument_type(Method method, unsigned index) {
  return type_at(method, std::uint64_t{index} + 1);
}

char* copy_type(OptionalType type) { return type ? copy_for_caller(*type) : nullptr; }

void write_padded(OptionalType type, char* buffer, std::size_t size) {
  if (buffer == nullptr) return;
  std::memset(buffer, 0, size);
  if (type) write_text(buffer, type->substr(0, size));
}

}  // namespace
}  // namespace baton

using namespace baton;

unsigned method_getNumberOfArguments(Method method) {
  SignatureReader reader(method_getTypeEncoding(method));
  unsigned count = 0;
  if (reader.next()) {
    while (reader.next()) ++count;
  }
  return reader.failed() ? 0 : count;
}

unsigned method_get_number_of_arguments(Method method) {
  return method_getNumberOfArguments(method);
}

char* method_copyReturnType(Method method) { return copy_type(type_at(method, 0)); }

char* method_copyArgumentType(Method method, unsigned index) {
  return copy_type(argument_type(method, index));
}

void method_getReturnType(Method method, char* dst, size_t dst_len) {
  write_padded(type_at(method, 0), dst, dst_len);
}

void method_getArgumentType(Method method, unsigned index, char* dst, size_t dst_len) {
  write_padded(argument_type(method, index), dst, dst_len);
}
