#include "lifetime/owner.h"

#include <algorithm>

#include "classes/class_state.h"
#include "classes/objects.h"
#include "lifetime/thread_life.h"
#include "support/locks.h"
#include "support/report.h"

namespace baton {
namespace {

// A thread keeps one seat for life, and each of its tags has the seat's index in its low bits.
// Threads beyond the last seat count atomically. Seat 0 is never used.
constexpr std::uintptr_t seat_count = sizeof(Tag) == 8 ? 1024 : 64;
constexpr std::uintptr_t generation_limit = CountWord::tag_number_limit / seat_count;

struct Seat {
  std::atomic<Tag> tag;  // 0 if none is in use.
  OwnerState* owner;     // Null if the seat is free.
  std::uint64_t issued_at_ms;
  std::uint32_t generation;
  std::uint32_t quick_revocations;
};

// Locks: owners, except to read a seat's tag.
constinit Seat seats[seat_count]{};
constinit bool barrier_works = false;

constexpr std::uint32_t longest_penalty = 1U << 20;
constexpr std::uint64_t forgiven_after_ms = 100;
constexpr std::uint8_t revocations_before_born_shared = 3;

Seat& seat_of(Tag tag) { return seats[CountWord::tag_number(tag) % seat_count]; }

bool was_mine(Tag tag) { return &seat_of(tag) == &seats[this_thread.owner.seat]; }

bool has_tags_left(const Seat& seat) { return seat.generation < generation_limit; }

// A signal handler may retain, so none may run on a thread that holds this lock.
struct [[nodiscard]] SeatsGuard {
  os::SignalBlocker signals;
  LockGuard guard{locks.owners};
};

Tag issue_tag() {
  OwnerState& self = this_thread.owner;
  const SeatsGuard guard;
  for (std::uint16_t index = 1; !self.seat && index < seat_count; ++index) {
    if (seats[index].owner || !has_tags_left(seats[index])) continue;
    seats[index].owner = &self;
    seats[index].quick_revocations = 0;
    self.seat = index;
  }
  // The revoker whose lock this thread waited for may have just set a penalty.
  if (self.penalty.load(std::memory_order_relaxed) > 0) return 0;
  Seat& seat = seats[self.seat];
  if (!barrier_works || !self.seat || !has_tags_left(seat)) {
    self.penalty.store(longest_penalty, std::memory_order_relaxed);
    return 0;
  }
  const Tag tag = CountWord::make_tag(seat.generation++ * seat_count + self.seat);
  seat.issued_at_ms = os::monotonic_milliseconds();
  // Release, paired with the acquire in is_in_use(): this may retire a withdrawn tag.
  seat.tag.store(tag, std::memory_order_release);
  self.tag.store(tag, std::memory_order_relaxed);
  return tag;
}

void withdraw_tag(Seat& seat) { seat.owner->tag.store(no_tag, std::memory_order_seq_cst); }

// A sandbox has taken the barrier away. Time does the same work, once, for every owner: no store
// stays in a processor's buffer for anything like this long.
void withdraw_all_without_barrier() {
  constexpr std::uint64_t grace_ms = 20;
  barrier_works = false;
  for (Seat& seat : seats) {
    if (seat.owner) withdraw_tag(seat);
  }
  for (const std::uint64_t end = os::monotonic_milliseconds() + grace_ms;
       os::monotonic_milliseconds() <= end;) {
    os::sleep_microseconds(1000);
  }
}

// Each quick revocation in a row makes the thread go eight times as long without a tag.
void penalize(Seat& seat) {
  if (os::monotonic_milliseconds() - seat.issued_at_ms > forgiven_after_ms) {
    seat.quick_revocations = 0;
  }
  const std::uint32_t level = std::min(seat.quick_revocations++, 6U);
  seat.owner->penalty.store(level ? std::min(8U << (3 * level), longest_penalty) : 0,
                            std::memory_order_relaxed);
}

void blame(Class culprit) {
  if (!culprit || !culprit->state) return;
  if (++culprit->state->revocations >= revocations_before_born_shared) {
    culprit->set(class_flag::born_shared);
  }
}

// False if the owner may still be inside an update. The lock is not held while waiting for that,
// because a signal handler that interrupts the update may need it.
bool try_revoke(Tag tag, Class culprit) {
  const SeatsGuard guard;
  if (!is_in_use(tag)) return true;
  Seat& seat = seat_of(tag);
  // Whoever withdraws a tag also issues the barrier before unlocking.
  if (seat.owner->tag.load(std::memory_order_relaxed) == tag) {
    if (options.print_barriers) {
      warn("BARRIER: %s changed threads", culprit ? culprit->name : "a weak or __block variable");
    }
    blame(visible_class(culprit));
    penalize(seat);
    withdraw_tag(seat);
    if (!os::process_barrier()) withdraw_all_without_barrier();
  }
  // Acquire, paired with the release in ~OwnerSection: the owner's last update is visible.
  if (seat.owner->busy.load(std::memory_order_acquire)) return false;
  // Release, paired with the acquire in is_in_use(), which passes that visibility on.
  seat.tag.store(0, std::memory_order_release);
  return true;
}

void vacate(Seat& seat) {
  // Release, paired with the acquire in is_in_use().
  seat.tag.store(0, std::memory_order_release);
  seat.owner = nullptr;
}

}  // namespace

Tag birth_tag_slow() {
  std::atomic<std::uint32_t>& penalty = this_thread.owner.penalty;
  if (const std::uint32_t left = penalty.load(std::memory_order_relaxed)) {
    penalty.store(left - 1, std::memory_order_relaxed);
    return 0;
  }
  // An exiting thread may get no other chance to give a tag up.
  if (this_thread.phase == ThreadPhase::exiting) return 0;
  attach_thread();
  return issue_tag();
}

bool is_in_use(Tag tag) {
  // Acquire, paired with the releases in try_revoke(), issue_tag() and vacate().
  return seat_of(tag).tag.load(std::memory_order_acquire) == tag;
}

void revoke(Tag tag, Class culprit) {
  for (unsigned attempt = 0; is_in_use(tag) && !try_revoke(tag, culprit); ++attempt) {
    back_off(attempt);
  }
}

bool interrupts_update_under(Tag tag) {
  return this_thread.owner.busy.load(std::memory_order_relaxed) && was_mine(tag);
}

Tag heir_of(Tag unused_tag) { return was_mine(unused_tag) ? birth_tag() : 0; }

Tag present_heir_of(Tag unused_tag) {
  const Tag tag = this_thread.owner.tag.load(std::memory_order_relaxed);
  return tag != no_tag && was_mine(unused_tag) ? tag : 0;
}

void start_owners() {
  barrier_works = !options.atomic_counts && !options.checkers.races && os::enable_process_barrier();
}

void retire_this_owner() {
  OwnerState& self = this_thread.owner;
  if (!self.seat) return;
  const SeatsGuard guard;
  self.tag.store(no_tag, std::memory_order_relaxed);
  vacate(seats[std::exchange(self.seat, std::uint16_t{0})]);
}

void retire_other_owners() {
  for (Seat& seat : seats) {
    if (seat.owner && seat.owner != &this_thread.owner) vacate(seat);
  }
}

}  // namespace baton
