// Methods for nil, without knowing the calling convention: each returns the zero of a C++ type that
// is made like the result, so the compiler returns it in the same way.
#include "dispatch/nil_methods.h"

#include <array>
#include <utility>

#include "abi/members.h"
#include "types/encoding.h"
#include "types/encoding_syntax.h"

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

// It cannot be copied, so it is made in the caller's place for the result, and leaves that as it
// is.
struct InMemory {
  explicit InMemory(std::nullptr_t) {}
  InMemory(const InMemory&) = delete;
};

template <typename Result>
Result zero(id, SEL) {
  return {};
}

template <>
InMemory zero(id, SEL) {
  return InMemory(nullptr);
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

// An objc_slot that can be made at compile time.
template <typename Result>
struct TypedSlot {
  Class owner = nullptr;
  Class cached_for = nullptr;
  const char* types = nullptr;
  int version = 0;
  Result (*method)(id, SEL) = zero<Result>;
  SEL selector = nullptr;
};
static_assert(offsetof(TypedSlot<id>, method) == offsetof(objc_slot, method) &&
              sizeof(TypedSlot<id>) == sizeof(objc_slot));

template <typename Result>
constinit TypedSlot<Result> slot_of;

struct NilMethod {
  void* slot;
  bool (*has_hidden_pointer)();
};

template <typename Result>
constexpr NilMethod method_of{&slot_of<Result>, comes_with_hidden_pointer<Result>};

template <typename Member, std::size_t Most>
NilMethod for_several(std::size_t count) {
  static constexpr auto methods = []<std::size_t... Index>(std::index_sequence<Index...>) {
    return std::array{method_of<Several<Member, Index + 1>>...};
  }(std::make_index_sequence<Most>());
  return count - 1 < Most ? methods[count - 1] : method_of<InMemory>;
}

// Gives `choose(T{})`, for a type T that is like the scalar.
NilMethod with_type_of(Scalar scalar, auto choose) {
  if (!scalar.floating) return scalar.size > 4 ? choose(std::int64_t{}) : choose(std::int32_t{});
  if (scalar.size == sizeof(float)) return choose(float{});
  return scalar.size == sizeof(double) ? choose(double{}) : choose(0.0L);
}

NilMethod shaped_like_record(const char* types) {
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
        return sizeof(Two<First, Second>) == shape.size ? method_of<Two<First, Second>>
                                                        : for_several<char, most_bytes>(shape.size);
      });
    });
  }
  // An empty record, or one whose encoding does not tell, gets nothing written.
  return shape.size ? for_several<char, most_bytes>(shape.size) : method_of<long long>;
}

// An encoding does not show packing, so the place for a record may be smaller than it says, or
// absent.
NilMethod for_record(const char* types) {
  const NilMethod method = shaped_like_record(types);
  return method.has_hidden_pointer() ? method_of<InMemory> : method;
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
  switch (types ? *(types = skip_qualifiers(types)) : '@') {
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
      return method_of<long long>;
  }
}

// The signature of an untyped selector's name, if it has just one.
const char* likely_types(SEL selector) {
  const char* types = nullptr;
  return selector && sel_copyTypes_np(sel_getName(selector), &types, 1) == 1 ? types : nullptr;
}

// A guess must not lead to a write through what may be no pointer.
[[gnu::noinline]] NilMethod for_untyped(SEL selector) {
  const char* types = likely_types(selector);
  const NilMethod guess = for_types(types);
  return return_kind(types) == ReturnKind::aggregate || guess.has_hidden_pointer()
             ? method_of<long long>
             : guess;
}

}  // namespace

objc_slot* nil_slot_for(SEL selector) {
  return static_cast<objc_slot*>(
      (selector && selector->types ? for_types(selector->types) : for_untyped(selector)).slot);
}

IMP nil_method_for(SEL selector) { return nil_slot_for(selector)->method; }

bool has_hidden_pointer(SEL selector) {
  return for_types(selector && selector->types ? selector->types : likely_types(selector))
      .has_hidden_pointer();
}

}  // namespace baton
