// Methods for nil, without knowing the calling convention: most return the zero of a C++ type that
// is made like the result, so the compiler returns it in the same way.
#include "dispatch/nil_methods.h"

#include <algorithm>
#include <array>
#include <utility>

#include "abi/messengers.h"
#include "types/encoding.h"
#include "types/encoding_syntax.h"
#include "types/selectors.h"

namespace baton {
namespace {

// No convention returns more members of one floating type, or more bytes of others, in registers.
constexpr std::size_t most_floating_members = 8;
constexpr std::size_t most_bytes = 32;

template <typename Member, std::size_t Count>
struct Several {
  Member members[Count];
};

template <typename First, typename Second>
struct Two {
  First first;
  Second second;
};

template <typename First, typename Second>
union Either {
  First first;
  Second second;
};

using Vector16 [[gnu::vector_size(16)]] = int;

template <typename Result>
Result zero(id, SEL) {
  return {};
}

// Sees whether its first argument has been moved along.
void note_first_argument(void* first, void* second) {
  if (first == second) *static_cast<bool*>(first) = false;
}

template <typename Result>
bool comes_with_hidden_pointer() {
  bool moved = true;
  auto* volatile call = reinterpret_cast<Result (*)(void*, void*)>(note_first_argument);
  call(&moved, &moved);
  return moved;
}

// It cannot be copied, so it always comes back in memory.
struct InMemory {
  InMemory(const InMemory&) = delete;
};

// An objc_slot that can be made at compile time.
template <typename Code>
struct TypedSlot {
  Class owner = nullptr;
  Class cached_for = nullptr;
  const char* types = nullptr;
  int version = 0;
  Code method;
  SEL selector = nullptr;
};
static_assert(offsetof(TypedSlot<IMP>, method) == offsetof(objc_slot, method) &&
              sizeof(TypedSlot<IMP>) == sizeof(objc_slot));

template <auto Code>
constinit TypedSlot<decltype(Code)> slot_of{.method = Code};

struct NilMethod {
  void* slot;
  bool (*has_hidden_pointer)();

  bool operator==(const NilMethod&) const = default;
};

template <typename Result>
constexpr NilMethod method_of{&slot_of<zero<Result>>, comes_with_hidden_pointer<Result>};

// This writes no result to memory. An encoding does not show packing, so the place for a record may
// be smaller than it says, or absent.
template <typename Result>
constexpr NilMethod unwritten{&slot_of<baton_nil_method_any>, comes_with_hidden_pointer<Result>};

template <typename Member, std::size_t Most>
NilMethod for_several(std::size_t count) {
  static constexpr auto methods = []<std::size_t... Index>(std::index_sequence<Index...>) {
    if constexpr (std::is_floating_point_v<Member>) {
      return std::array{method_of<Several<Member, Index + 1>>...};
    } else {
      return std::array{unwritten<Several<Member, Index + 1>>...};
    }
  }(std::make_index_sequence<Most>());
  return count - 1 < Most ? methods[count - 1] : unwritten<InMemory>;
}

// Gives `choose(T{})`, for a type T that is like the scalar.
NilMethod with_type_of(Scalar scalar, auto choose) {
  if (!scalar.floating) return scalar.size > 4 ? choose(std::int64_t{}) : choose(std::int32_t{});
  if (scalar.size == sizeof(float)) return choose(float{});
  return scalar.size == sizeof(double) ? choose(double{}) : choose(0.0L);
}

[[maybe_unused]] NilMethod shaped_like_record(const char* types) {
  const ResultShape shape = result_shape(types);
  if (shape.is_uniform && shape.first.floating) {
    return with_type_of(shape.first, [&]<typename Member>(Member) {
      return for_several<Member, most_floating_members>(shape.size / sizeof(Member));
    });
  }
  // Some conventions give each of two members a register of its own kind.
  if (shape.scalar_count == 2 && (shape.first.floating || shape.second.floating)) {
    return with_type_of(shape.first, [&]<typename First>(First) {
      return with_type_of(shape.second, [&]<typename Second>(Second) {
        if (sizeof(Two<First, Second>) == shape.size) return method_of<Two<First, Second>>;
        if (sizeof(Either<First, Second>) == shape.size) return unwritten<Either<First, Second>>;
        return for_several<char, most_bytes>(shape.size);
      });
    });
  }
  return shape.size ? for_several<char, most_bytes>(shape.size) : unwritten<long long>;
}

NilMethod for_record(const char* types) {
  if constexpr (cpu::has_one_zero) {
    // A record that only wraps a long double may come back on the x87 stack.
    const ResultShape shape = result_shape(types);
    const bool wraps =
        shape.is_uniform && shape.first == Scalar{shape.size, true} && shape.size > sizeof(double);
    return wraps ? method_of<Several<long double, 1>> : unwritten<InMemory>;
  } else {
    const NilMethod method = shaped_like_record(types);
    // Not every convention looks at the members of a union.
    const bool has_union = std::find(types, skip_bracketed(types), '(') != skip_bracketed(types);
    return {has_union || method.has_hidden_pointer() ? unwritten<InMemory>.slot : method.slot,
            method.has_hidden_pointer};
  }
}

[[gnu::noinline]] NilMethod for_complex_or_record(const char* types) {
  if (*types == 'j' && types[1] == 'f') return method_of<_Complex float>;
  if (*types == 'j' && types[1] == 'd') return method_of<_Complex double>;
  if (*types == 'j' && types[1] == 'D') return method_of<_Complex long double>;
  if (*types != 'j') return for_record(types);
  const std::size_t part = return_size(types) / 2;
  if (part <= sizeof(short))
    return part == 1 ? method_of<_Complex char> : method_of<_Complex short>;
  return part == sizeof(int) ? method_of<_Complex int> : method_of<_Complex long long>;
}

[[gnu::always_inline]] inline NilMethod for_types(const char* types) {
  switch (*(types = skip_qualifiers(types))) {
    case 'f':
      return method_of<float>;
    case 'd':
      return method_of<double>;
    case 'D':
      return method_of<long double>;
#ifdef __SIZEOF_INT128__
    case 't':
    case 'T':
      return method_of<__int128>;
#endif
    case '{':
    case '(':
    case 'j':
      return for_complex_or_record(types);
    default:
      // Clang writes nothing for a vector, and a space for the rarer floating-point types.
      if (*types < '@' && *types != '#' && *types != '*' && *types != ':')
        return unwritten<Vector16>;
      return has_messengers ? unwritten<long long> : method_of<long long>;
  }
}

// Where the zero of one type does for all, no guess is needed. Elsewhere the signatures that the
// name is known to have may agree. A guess must not lead to a write through what may be no pointer.
[[gnu::noinline]] NilMethod for_untyped(SEL selector) {
  constexpr NilMethod unknown = unwritten<long long>;
  if (cpu::has_one_zero || !selector) return unknown;
  const NameId name = name_of(registered(selector));
  NilMethod guess = unknown;
  for (std::uint32_t variant = variant_count(name); variant > 0; --variant) {
    const NilMethod method = for_types(types_of_key(selector_key::make(name, variant)));
    if (variant < variant_count(name) && method != guess) return unknown;
    guess = method;
  }
  const bool is_safe = guess.slot != method_of<long long>.slot && !guess.has_hidden_pointer();
  return {is_safe ? guess.slot : unknown.slot, guess.has_hidden_pointer};
}

[[gnu::always_inline]] inline NilMethod for_selector(SEL selector) {
  return selector && selector->types ? for_types(selector->types) : for_untyped(selector);
}

}  // namespace

objc_slot* nil_slot_for(SEL selector) {
  return static_cast<objc_slot*>(for_selector(selector).slot);
}

IMP nil_method_for(SEL selector) { return nil_slot_for(selector)->method; }

bool may_have_hidden_pointer(SEL selector) { return for_selector(selector).has_hidden_pointer(); }

}  // namespace baton
