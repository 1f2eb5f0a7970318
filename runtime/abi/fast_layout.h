// All that the fast paths rely on, with count_word.h. The plugin compiles these facts into users'
// binaries, so ANY change here, or to what a field means, needs a new `version`. A binary of
// another version is refused its link, and then calls the runtime for everything.
//
// Most of these structures are the runtime's own. The others stand for one that needs the C++
// library, whose headers are not installed for each processor that the plugin serves;
// loader/fast_link.cpp asserts that those agree.
#pragma once

#include <cstddef>
#include <cstdint>

#include "abi/count_word.h"

struct objc_class;
struct objc_object;
struct objc_selector;

namespace baton::layout {

inline constexpr unsigned version = 2;

using Word = std::uintptr_t;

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
inline constexpr Word fast_owned = 1U << 22;
inline constexpr Word fast_loaded = 1U << 29;
}  // namespace flag

using Object = objc_object;
using Selector = objc_selector;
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
struct Cache {
  CacheEntry* entries;
  Word mask;
};

// Followed by pointers to its constructors and then to its destructors, each in the order in which
// they run.
struct Plan {
  std::uint32_t constructor_count;
  std::uint32_t destructor_count;
  std::uint32_t alignment;
  std::uint16_t aligned_at_isa;
  std::uint16_t needs_care;  // Disposal must take its slow path.
};

struct ClassState {
  Plan* plan;
};

struct Class {
  Class* isa;
  void* unused_pointers[2];
  long unused_numbers[3];
  void* unused_lists[2];
  Cache cache;
  Word flags;
  void (*dealloc)(Object*, Selector*);
  void* more_unused_pointers[2];
  ClassState* state;
};

// lifetime/cell_cache.h
inline constexpr std::size_t cell_step = 16;
// The count word and the class stay in place, so that a late retain or release can be reported.
struct FreeCell {
  CountWord word;
  objc_class* isa;
  FreeCell* next;
};
struct CellList {
  FreeCell* first;
  std::size_t room;
};

// lifetime/pool.h
struct PoolFrame {
  Object** mark;  // The top of the stack at the push.
  // The tokens from the first to this one are valid. Those up to the last are yet to be issued.
  Word token;
  Word last_token;
  Word first_token;
  bool open;
};
struct PoolState {
  Object** top = nullptr;
  Object** page_end = nullptr;
  // Where the call that may take the top entry will return to; null if none may.
  const std::uint8_t* claim_site = nullptr;
  PoolFrame* frame = nullptr;  // The innermost.
  Object** page_begin = nullptr;
  Object* handed = nullptr;  // Returned with its count to a caller that has promised to claim it.
  Word handed_at = 0;        // The stack pointer then, or 0.
  const std::uint8_t* unusual_caller = nullptr;  // Where the code before an unusual site starts.
  Object* in_autorelease_override = nullptr;
};

struct Thread {
  Tag tag;
  CellList* cells;  // By size class.
  PoolState pool;
};

struct WeakRecord {
  const void* marker;
  CountWord references;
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
  const bool* barrier_is_lost = nullptr;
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
