// All that the fast paths outside the runtime's library rely on. The plugin compiles these facts
// into users' binaries, so ANY change here, or to what a field means, needs a new `version`. A
// binary of another version is refused its link, and then calls the runtime for everything.
//
// loader/fast_link.cpp asserts that the runtime's own structures agree. This header needs no C++
// library, because it is also compiled for processors whose headers are not installed.
#pragma once

#include <cstddef>
#include <cstdint>

namespace baton::layout {

inline constexpr unsigned version = 1;

using Word = std::uintptr_t;

// The word before each object. lifetime/count_word.h draws it.
namespace count {
inline constexpr int width = 8 * sizeof(Word);
inline constexpr Word weak_mark = 1;
inline constexpr Word associated_mark = 2;
inline constexpr int size_class_shift = 2;
inline constexpr int count_shift = 6;
inline constexpr int tag_shift = count_shift + (width == 64 ? 22 : 8);
inline constexpr Word one = Word{1} << count_shift;
inline constexpr Word biased_form = Word{1} << (width - 2);
inline constexpr Word pinned_form = Word{2} << (width - 2);
inline constexpr Word dying_form = Word{3} << (width - 2);
inline constexpr Word biased_limit = Word{1} << tag_shift;
// Half the field, so that increments in flight cannot reach the form bits.
inline constexpr Word shared_limit = Word{1} << (width - 3);
// Mid-range, so that a stray update of a dying word leaves it dying.
inline constexpr Word dying_pattern = dying_form | shared_limit;
inline constexpr Word freed_pattern = dying_form | shared_limit >> 1;
// The tag of a thread that owns nothing.
inline constexpr Word no_tag = biased_form;
}  // namespace count

// The flags of a class that the fast paths read. abi/class.h says what they mean.
namespace flag {
inline constexpr Word fast_counted = 1U << 0;
inline constexpr Word fast_pooled = 1U << 1;
inline constexpr Word fast_disposed = 1U << 2;
inline constexpr Word trivial_init = 1U << 3;
inline constexpr Word fast_size = 0xfU << 4;
inline constexpr Word pooled = 1U << 9;
inline constexpr Word trivial_alloc = 1U << 10;
inline constexpr Word traits_known = 1U << 11;
inline constexpr Word born_shared = 1U << 12;
inline constexpr Word plain_word = 1U << 21;
inline constexpr Word ownable = 1U << 22;
inline constexpr Word fast_loaded = 1U << 29;
}  // namespace flag

struct Class;
struct Object {
  Class* isa;
};
struct Selector {
  Word key;
};
using Code = void (*)();

struct Method {
  Code code;
  Selector* selector;
};

// abi/messengers.h says how a cache is searched.
struct CacheEntry {
  Word key;
  Code code;
};
inline constexpr Word wrap_key = 1;

// Followed by pointers to its constructors, and then to its destructors.
struct Plan {
  std::uint32_t constructor_count;
  std::uint32_t destructor_count;
  std::uint32_t unused;
  std::uint16_t also_unused;
  std::uint16_t needs_care;
};

struct ClassState {
  Plan* plan;
};

struct Class {
  Class* isa;
  void* unused_pointers[2];
  long unused_numbers[3];
  void* unused_lists[2];
  CacheEntry* entries;
  Word mask;
  Word flags;
  void (*dealloc)(Object*, Selector*);
  void* more_unused_pointers[2];
  ClassState* state;
};

inline constexpr std::size_t cell_step = 16;
struct Cell {
  Word word;
  Class* isa;
  Cell* next;
};
struct CellList {
  Cell* first;
  std::size_t room;
};

struct PoolFrame {
  Object** mark;
  Word token;
  bool open;
};

struct Thread {
  Word tag;
  CellList* cells;  // By size class.
  Object** top;
  Object** page_end;
  const std::uint8_t* claim_site;
  PoolFrame* frame;
  Object** page_begin;
  Object* handed;
};

struct WeakRecord {
  const void* marker;
  Word references;
  Object* object;
};

// What the runtime tells an image, which has one of these.
struct Link {
  // An object with any of these bits is left to the runtime. Until the link is opened that is every
  // object, and the other fields are unset; afterwards it is the small objects.
  Word gate = ~Word{0};
  std::ptrdiff_t thread_offset = 0;    // From the thread pointer to its Thread.
  std::ptrdiff_t sequence_offset = 0;  // For cpu::Sequences.
  Class* const* small_object_classes = nullptr;
  const void* weak_marker = nullptr;
  Selector* dealloc = nullptr;
  Selector* init = nullptr;
  // While this is zero, the marks of a count word are the whole truth.
  const std::uint32_t* unmarked_entries = nullptr;
  // The rest of a last release, for a word that is dying.
  void (*finish_release)(Object*) = nullptr;
  // The rest of object_dispose(), once the destructors have run. Gives null.
  Object* (*finish_disposal)(Object*) = nullptr;
};
inline constexpr Word small_object_bits = sizeof(Word) == 8 ? 7 : 1;

// A guard stands before the inlined copies of one method. The runtime keeps in it classes whose
// cache holds that method for that selector, each at the byte offset that its address gives when
// masked.
inline constexpr Word wide_guard_mask = 0xff;
struct GuardedMethod {
  // Distances from this structure, which spares the loader their relocation.
  std::int32_t code;
  std::int32_t selector;
  std::int32_t guard;
  std::uint32_t mask;  // 0 for a guard with room for one class.
};

}  // namespace baton::layout

// Each image calls this as it loads, any number of times. The name and the first parameter are the
// same in every version. It is weak, so that the image also runs on a runtime that lacks it.
extern "C" [[gnu::weak, gnu::visibility("default")]] void objc_openFastPaths_np(
    unsigned version, baton::layout::Link* link, const baton::layout::GuardedMethod* methods,
    std::size_t method_count);
