// A widener takes and passes on more arguments than its method has, and so every register and every
// word of the stack that the real ones can be in. The method never reads the others.
#include "dispatch/widening.h"

#include <utility>

#include "classes/methods.h"
#include "cpu.h"
#include "dispatch/forwarding.h"
#include "dispatch/trampolines.h"
#include "support/containers.h"
#include "types/encoding_parser.h"

namespace baton {
namespace {

struct Widener {
  Block header;
  IMP code;
  SEL selector;
  int spare_bits;
  bool is_signed;
  const void* trampoline;
  const Widener* next;  // With the same code.
};

constinit Lazy<Map<const void*, const Widener*>> wideners;

// Sanitizers would check the call's types, and take the spare arguments for uninitialised.
template <typename... Arguments>
[[clang::no_sanitize("function", "memory")]] long long widen(const Widener* widener, id receiver,
                                                             Arguments... arguments) {
  using Fixed = unsigned long long (*)(id, SEL, Arguments...);
  using Variadic = unsigned long long (*)(id, SEL, Arguments..., ...);
  using Code = std::conditional_t<cpu::counts_vector_arguments, Variadic, Fixed>;
  const auto code = reinterpret_cast<Code>(widener->code);
  const unsigned long long top = code(receiver, widener->selector, arguments...)
                                 << widener->spare_bits;
  return widener->is_signed ? static_cast<long long>(top) >> widener->spare_bits
                            : static_cast<long long>(top >> widener->spare_bits);
}

using Word = std::uintptr_t;
using Invoke = void (*)();

template <typename Type, std::size_t>
using Each = Type;

// No convention has more than eight floating-point registers that the words do not cover.
template <typename First, typename Second>
Invoke widen_any() {
  return []<std::size_t... Words, std::size_t... Doubles>(std::index_sequence<Words...>,
                                                          std::index_sequence<Doubles...>) {
    return reinterpret_cast<Invoke>(
        widen<First, Second, Each<Word, Words>..., Each<double, Doubles>...>);
  }(std::make_index_sequence<most_widened_words>(), std::make_index_sequence<8>());
}

Invoke widener_for(const char* types) {
  SignatureReader reader(types);
  std::size_t count = 0;
  bool is_floating[2] = {};
  for (; reader.next(); ++count) {
    // Within `types`, so it has a terminator.
    if (count == 3 || count == 4)
      is_floating[count - 3] =
          return_kind(skip_qualifiers(&reader.type().front())) == ReturnKind::floating;
  }
  // Types do not show whether a method that has arguments is variadic.
  if (count <= 3) return reinterpret_cast<Invoke>(widen<>);
  // Win64 passes each of the first two in a register of its own kind, and keeps no other.
  using Floating = std::conditional_t<sizeof(Word) == sizeof(double), double, Word>;
  if (is_floating[0])
    return is_floating[1] ? widen_any<Floating, Floating>() : widen_any<Floating, Word>();
  return is_floating[1] ? widen_any<Word, Floating>() : widen_any<Word, Word>();
}

}  // namespace

IMP widened_code(Method method) {
  BATON_ASSERT_HELD(locks.classes);
  const IMP code = implementation_of(method);
  const char* types = method->selector->types;
  if (forwards_at_lookup(code) || !trampoline_suits(types)) return code;
  const Widener*& first = (*wideners)[reinterpret_cast<const void*>(code)];
  const Widener* widener = first;
  while (widener && widener->selector->key != method->selector->key) widener = widener->next;
  if (!widener) {
    const char result = *skip_qualifiers(types);
    auto* fresh =
        create<Widener>(Block{nullptr, 0, 0, widener_for(types), nullptr}, code, method->selector,
                        64 - CHAR_BIT * static_cast<int>(integer_layout(result).size),
                        result >= 'a', nullptr, first);
    fresh->trampoline = take_trampoline(fresh->header);
    widener = first = fresh;
  }
  return widener->trampoline ? reinterpret_cast<IMP>(const_cast<void*>(widener->trampoline)) : code;
}

}  // namespace baton
