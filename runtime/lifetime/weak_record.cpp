#include "lifetime/weak_record.h"

#include <utility>

#include "support/containers.h"

namespace baton {
namespace {

// A thread keeps up to twice this many unused records.
constexpr std::size_t batch_size = 64;

// Anyone may add to it. Those who take hold weak_records, so the first cannot go and come back.
constinit std::atomic<WeakRecord*> shared_records{nullptr};
constinit Arena record_arena;  // Locks: weak_records.

WeakRecord* next_of(const WeakRecord& record) {
  return reinterpret_cast<WeakRecord*>(record.object.load(std::memory_order_relaxed));
}

void link(WeakRecord& record, WeakRecord* next) {
  record.object.store(reinterpret_cast<id>(next), std::memory_order_relaxed);
}

void share(WeakRecord& first, WeakRecord& last) {
  push_front(shared_records, &first, [&](WeakRecord* next) { link(last, next); });
}

void keep(ThreadHeap& heap, WeakRecord& record) {
  link(record, std::exchange(heap.first_unused_record, &record));
  if (heap.unused_record_count++ == 0) heap.last_unused_record = &record;
}

void reuse(WeakRecord& record) {
  if (!this_thread.has_heap()) return share(record, record);
  if (this_thread.heap->unused_record_count == 2 * batch_size) share_unused_records();
  keep(*this_thread.heap, record);
}

void find_unused_records(ThreadHeap& heap) {
  const LockGuard guard(locks.weak_records);
  // Acquires, paired with the release in push_front().
  for (WeakRecord* first = shared_records.load(std::memory_order_acquire); first;) {
    WeakRecord* last = first;
    std::size_t count = 1;
    for (; count < batch_size && next_of(*last); ++count) last = next_of(*last);
    if (!shared_records.compare_exchange_weak(first, next_of(*last), std::memory_order_acquire))
      continue;
    heap.first_unused_record = first;
    heap.last_unused_record = last;
    heap.unused_record_count = count;
    return link(*last, nullptr);
  }
  // Whole cache lines, so that two threads do not start out sharing one.
  auto* fresh =
      static_cast<WeakRecord*>(record_arena.allocate(batch_size * sizeof(WeakRecord), 64));
  for (std::size_t i = batch_size; i-- > 0;) keep(heap, *new (fresh + i) WeakRecord);
}

// What is left to do about a record that was pinned at the wrong moment.
struct Postponed {
  WeakRecord* record;
  void* memory;  // If not null, to be freed, and the record still has the table's reference.
  Postponed* next;
};
constinit std::atomic<Postponed*> postponed{nullptr};

void add_postponed(Postponed* work) {
  announce_release(&postponed);
  push_front(postponed, work, [work](Postponed* next) { work->next = next; });
}

// Pins are brief and so this is rare: each newcomer does whatever has become possible.
[[gnu::noinline, gnu::cold]] void postpone(WeakRecord& record, void* memory) {
  add_postponed(create<Postponed>(&record, memory, nullptr));
  // Acquire, paired with the release in push_front().
  Postponed* work = postponed.exchange(nullptr, std::memory_order_acquire);
  announce_acquire(&postponed);
  while (work) {
    Postponed* const current = std::exchange(work, work->next);
    // Paired with the unpinning, after which the load reads nothing more.
    if (current->record->pins.load() != 0) {
      add_postponed(current);
      continue;
    }
    const Postponed done = *current;
    destroy(current);
    // In this order, because the release is what ends a load by the record's owner.
    done.memory ? static_cast<void>(release_record(*done.record)) : reuse(*done.record);
    os::free_memory(done.memory);
  }
}

// `callers` holds a count, and above that the era in which it was made: forks start new ones.
constexpr std::uint32_t one_era = 1U << 24;
constinit std::uint32_t present_era = 0;

std::uint32_t era_of(std::uint32_t callers) { return callers & ~(one_era - 1); }

}  // namespace

bool release_record_slow(WeakRecord& record) {
  if (!owner_release_last(record.references)) {
    if (atomic_word::load_relaxed(record.references).is_dying()) return false;
    if (!release_word(record.counted(), nullptr)) return true;
  }
  if (record.object.load(std::memory_order_relaxed)) {
    atomic_word::store_release(record.references, CountWord::fresh(0, 0));
    return false;
  }
  // Paired with the pinning in a load: either this sees the pin, or that sees its variable changed.
  record.pins.load() == 0 ? reuse(record) : postpone(record, nullptr);
  return true;
}

void release_record_when_unpinned(WeakRecord& record, void* memory) { postpone(record, memory); }

WeakRecord& take_record() {
  ThreadHeap& heap = *this_thread.heap;
  BATON_ASSERT(this_thread.has_heap());
  if (!heap.first_unused_record) find_unused_records(heap);
  WeakRecord& record = *heap.first_unused_record;
  BATON_ASSERT(atomic_word::load_relaxed(record.references).is_dying() &&
               heap.unused_record_count > 0);
  heap.first_unused_record = next_of(record);
  --heap.unused_record_count;
  return record;
}

void share_unused_records() {
  ThreadHeap& heap = *this_thread.heap;
  if (std::exchange(heap.unused_record_count, 0U) == 0) return;
  share(*std::exchange(heap.first_unused_record, nullptr), *heap.last_unused_record);
}

// Paired with await_callers(): either that sees this one, or this one then sees the object cleared.
RecordCaller::RecordCaller(WeakRecord& record) : record_(record), era_(present_era) {
  std::uint32_t old = record.callers.load(std::memory_order_relaxed);
  while (!record.callers.compare_exchange_weak(old, (era_of(old) == era_ ? old : era_) + 1)) {
  }
}

RecordCaller::~RecordCaller() {
  if (era_ == present_era) record_.callers.fetch_sub(1);
}

void await_callers(const WeakRecord& record) {
  for (unsigned attempt = 0;; ++attempt) {
    const std::uint32_t callers = record.callers.load();
    if (callers == era_of(callers) || era_of(callers) != present_era) return;
    resume_in_child();
    back_off(attempt);
  }
}

void forget_callers() { present_era += one_era; }

}  // namespace baton
