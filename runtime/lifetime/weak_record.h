// What the weak variables that refer to one object point at.
//
// Foundation moves weak variables with realloc, so the runtime cannot keep their addresses: they
// share a record instead, and death clears that. A record has no lock. Its memory is reused but
// never freed, so one that was read from a variable can always be pinned, and the variable checked
// again.
#pragma once

#include "classes/objects.h"
#include "lifetime/counting.h"
#include "lifetime/side_tables.h"

namespace baton {

struct WeakRecord {
  const void* marker = &weak_record_marker;
  // One for each variable, and one for the table. While this is biased to a thread, nobody else can
  // finish clearing the record without abandoning that thread's sequence, so it needs no pin.
  CountWord references = CountWord::unused();
  // Null once the object has died. In an unused record, the next such.
  std::atomic<id> object{nullptr};
  // Loads in progress. While there is one the record is not reused, nor the object's memory freed.
  std::atomic<std::uint16_t> pins{0};
  Marking marking = Marking::none;
  // Whether the runtime both counts and frees the object, and so can put the freeing off.
  bool is_runtimes_own = false;
  // Loads that need more of the object than its count word, and that its death waits for.
  std::atomic<std::uint32_t> callers{0};

  // What `references` is the count word of.
  const void* counted() const { return &object; }
};

static_assert(offsetof(WeakRecord, object) == offsetof(WeakRecord, references) + sizeof(CountWord));

// A variable holds nil, a small object, a record, or a pointer that its owner wrote there directly.
inline WeakRecord* as_record(id value) {
  if (!is_in_memory(value)) return nullptr;
  const void* first_word = isa_of(value);
  return first_word == &weak_record_marker ? reinterpret_cast<WeakRecord*>(value) : nullptr;
}

// False if the record is unused.
[[gnu::always_inline]] inline bool retain_record(WeakRecord& record) {
  return owner_retain(record.references) || retain_word(record.counted(), nullptr);
}

// False if there was no reference to give up but the table's.
bool release_record_slow(WeakRecord& record);
[[gnu::always_inline]] inline bool release_record(WeakRecord& record) {
  return owner_release(record.references) || release_record_slow(record);
}

// Gives up the table's reference, and frees `memory`, as soon as no load has the record pinned.
void release_record_when_unpinned(WeakRecord& record, void* memory);

// An unused record. Locks: any that comes before `weak_records` may be held.
WeakRecord& take_record();
// Lets other threads have those that this one has kept.
void share_unused_records();

// Counts a load among `callers` for as long as it exists.
class [[nodiscard]] RecordCaller {
 public:
  explicit RecordCaller(WeakRecord& record);
  RecordCaller(const RecordCaller&) = delete;
  RecordCaller& operator=(const RecordCaller&) = delete;
  ~RecordCaller();

 private:
  WeakRecord& record_;
  std::uint32_t era_;
};

void await_callers(const WeakRecord& record);
// In the child of a fork, where the threads that were among `callers` no longer exist.
void forget_callers();

}  // namespace baton
