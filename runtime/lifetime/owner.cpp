#include "lifetime/owner.h"

#include <algorithm>

#include "classes/class_state.h"
#include "classes/objects.h"
#include "platform/sequences.h"
#include "support/locks.h"
#include "support/report.h"

namespace baton {
namespace {

// A seat is where strangers find an owner. A thread keeps one for life, and each of its tags has
// the seat's index in its low bits. Threads beyond the last seat count atomically. Seat 0 is never
// used.
constexpr std::uintptr_t seat_count = sizeof(Tag) == 8 ? 1024 : 64;
constexpr std::uintptr_t generation_limit = CountWord::tag_number_limit / seat_count;

// Operations without an order named are sequentially consistent, and pair up as their comments say.
struct Seat {
  std::atomic<Tag> tag;                 // 0 if none is in use.
  std::atomic<ThreadState*> owner;      // Null if the seat is free.
  std::atomic<std::uint32_t> visitors;  // Strangers that may be touching the owner's state.
  std::atomic<std::uint32_t> generation;
  // For when the barrier is lost.
  std::atomic<int> thread_number;
  std::atomic<bool> was_awaited;
  std::atomic<bool> has_had_death;
  // These only steer, so updates may be lost.
  std::atomic<std::uint32_t> issued_at_ms;
  std::atomic<std::uint32_t> quick_revocations;
  std::atomic<std::uint32_t> penalty;  // Chances to pass up before taking a tag again.
};

enum class Barrier : std::uint8_t { absent, put_off, working };

constinit Seat seats[seat_count]{};
constinit std::atomic<Barrier> barrier{Barrier::absent};

constexpr std::uint32_t longest_penalty = 1U << 20;
// How long a stranger waits, once, before it would rather leak. Nothing else depends on it.
constexpr std::uint32_t patience_ms = 50;
constexpr std::uint32_t forgiven_after_ms = 100;
// Making so many objects takes about as long as enabling the barrier can.
constexpr std::uint32_t births_before_slow_enabling = 250'000;
constexpr std::uint8_t revocations_before_born_shared = 3;
constexpr auto relaxed = std::memory_order_relaxed;

Seat& seat_of(Tag tag) { return seats[CountWord::tag_number(tag) % seat_count]; }

std::uint32_t now_in_ms() { return static_cast<std::uint32_t>(os::monotonic_milliseconds()); }

bool has_tags_left(const Seat& seat) { return seat.generation.load(relaxed) < generation_limit; }

// Whether some thread may still be making plain updates under `tag`. If not, the last of them is
// visible: this acquires, paired with each store to a seat's tag.
bool is_in_use(Tag tag) { return seat_of(tag).tag.load() == tag; }

void take_seat() {
  for (std::uint16_t index = 1; !this_thread.seat && index < seat_count; ++index) {
    Seat& seat = seats[index];
    ThreadState* nobody = nullptr;
    if (seat.owner.load(relaxed) || !has_tags_left(seat) ||
        !seat.owner.compare_exchange_strong(nobody, &this_thread)) {
      continue;
    }
    seat.thread_number.store(os::thread_number());
    seat.quick_revocations.store(0, relaxed);
    seat.penalty.store(0, relaxed);
    this_thread.seat = index;
  }
}

// This thread is in no sequence, so it needs no barrier to say so.
void give_up_tag() {
  this_thread.tag.store(no_tag);
  if (this_thread.seat) seats[this_thread.seat].tag.store(0);
}

Tag issue_tag() {
  // A handler that retains may want a tag too.
  const os::SignalBlocker signals;
  take_seat();
  Seat& seat = seats[this_thread.seat];
  if (!this_thread.seat || !has_tags_left(seat) || !os::thread_has_sequences()) {
    seat.penalty.store(longest_penalty, relaxed);
    return 0;
  }
  const Tag tag =
      CountWord::make_tag(seat.generation.fetch_add(1, relaxed) * seat_count + this_thread.seat);
  seat.issued_at_ms.store(now_in_ms(), relaxed);
  // This also retires the last tag, under which this thread is certainly doing nothing.
  seat.tag.store(tag);
  this_thread.tag.store(tag);
  // Paired with issue_barrier(): either that sees the tag, or this sees the loss.
  if (!barrier_is_lost.load()) return tag;
  give_up_tag();
  return 0;
}

// True if it was this call that took the tag away.
bool withdraw(Tag tag) {
  Seat& seat = seat_of(tag);
  // An owner that ends waits for its visitors, so none may be parked in a handler.
  const os::SignalBlocker signals;
  // Paired with retire_this_owner(): either that sees the visitor, or this sees no owner.
  seat.visitors.fetch_add(1);
  ThreadState* owner = seat.owner.load();
  const bool withdrawn = owner && owner->tag.compare_exchange_strong(tag, no_tag);
  seat.visitors.fetch_sub(1);
  return withdrawn;
}

// False if a sandbox has taken it away. Every owner is then sent to its slow paths, where it gives
// its tag up.
bool issue_barrier() {
  if (barrier_is_lost.load()) return false;
  if (os::process_barrier()) return true;
  barrier_is_lost.store(true);
  barrier.store(Barrier::absent);
  for (Seat& seat : seats) {
    if (const Tag tag = seat.tag.load()) withdraw(tag);
  }
  return false;
}

// Without a barrier, a tag is unused once its owner has given it up, or has been seen off the
// processors since losing it. False if neither has happened.
bool end_doubt_about(Tag tag) {
  Seat& seat = seat_of(tag);
  withdraw(tag);
  for (const std::uint32_t start = now_in_ms(); is_in_use(tag); os::sleep_microseconds(200)) {
    if (os::is_off_processor(seat.thread_number.load())) {
      seat.tag.compare_exchange_strong(tag, 0);
      break;
    }
    if (now_in_ms() - start > patience_ms) seat.was_awaited.store(true, relaxed);
    if (seat.was_awaited.load(relaxed)) return false;
  }
  return true;
}

// Each quick revocation in a row makes the thread go eight times as long without a tag.
void penalize(Seat& seat) {
  const bool is_quick = now_in_ms() - seat.issued_at_ms.load(relaxed) <= forgiven_after_ms;
  const std::uint32_t level = is_quick ? std::min(seat.quick_revocations.load(relaxed), 6U) : 0;
  seat.quick_revocations.store(level + 1, relaxed);
  seat.penalty.store(level ? std::min(8U << (3 * level), longest_penalty) : 0, relaxed);
}

void blame(Class culprit) {
  if (!culprit || !culprit->state) return;
  if (culprit->state->revocations.fetch_add(1, relaxed) + 1 >= revocations_before_born_shared) {
    culprit->set(class_flag::born_shared);
  }
}

// Any number of strangers may do this at once. None relies on another's barrier. False if the owner
// is left in doubt.
bool end_use_of(Tag tag, Class culprit) {
  Seat& seat = seat_of(tag);
  // First, or the owner might take a new tag at once.
  penalize(seat);
  if (withdraw(tag)) {
    if (options.print_barriers) {
      warn("BARRIER: %s changed threads", culprit ? culprit->name : "a weak or __block variable");
    }
    blame(visible_class(culprit));
  }
  if (!issue_barrier()) return end_doubt_about(tag);
  seat.tag.compare_exchange_strong(tag, 0);
  return true;
}

// A host that opens the runtime and hardly uses it should not have to wait.
void enable_barrier_once_worthwhile() {
  static constinit std::atomic<std::uint32_t> births{0};
  if (births.fetch_add(1, relaxed) == births_before_slow_enabling)
    barrier.store(os::enable_process_barrier() ? Barrier::working : Barrier::absent);
}

void vacate(Seat& seat) {
  seat.tag.store(0);
  seat.owner.store(nullptr);
}

}  // namespace

Tag birth_tag_slow() {
  if (this_thread.phase == ThreadPhase::unattached) attach_thread();
  if (barrier.load(relaxed) == Barrier::put_off) enable_barrier_once_worthwhile();
  if (barrier_is_lost.load(relaxed) && seats[this_thread.seat].tag.load(relaxed)) give_up_tag();
  // An exiting thread may get no other chance to give a tag up.
  if (barrier.load(relaxed) != Barrier::working || this_thread.phase == ThreadPhase::exiting)
    return 0;
  std::atomic<std::uint32_t>& penalty = seats[this_thread.seat].penalty;
  const std::uint32_t left = penalty.load(relaxed);
  if (left == 0) return issue_tag();
  penalty.store(left - 1, relaxed);
  return 0;
}

std::optional<Tag> revoke(Tag tag, Class culprit) {
  if (barrier_is_lost.load()) give_up_tag();
  // This thread is in no sequence, so its own old tag needs no barrier.
  if (&seat_of(tag) == &seats[this_thread.seat]) {
    return birth_tag(culprit ? culprit->flags.load(relaxed) : 0);
  }
  if (is_in_use(tag) && !end_use_of(tag, culprit)) return std::nullopt;
  return 0;
}

void end_all_sequences() {
  // Paired with enabling the barrier, which comes before any sequence can succeed.
  if (barrier.load() == Barrier::working) issue_barrier();
}

bool is_any_owner_in_doubt() {
  static constinit std::atomic<bool> are_all_certain{false};
  if (!barrier_is_lost.load() || are_all_certain.load()) return false;
  give_up_tag();
  const auto is_in_doubt = [](const Seat& seat) {
    const Tag tag = seat.tag.load();
    return tag && !end_doubt_about(tag);
  };
  if (std::ranges::any_of(seats, is_in_doubt)) return true;
  are_all_certain.store(true);
  return false;
}

bool is_first_death_in_doubt() {
  return barrier_is_lost.load() && this_thread.seat &&
         !seats[this_thread.seat].has_had_death.exchange(true, relaxed);
}

void start_owners() {
  const bool wanted = cpu::Sequences::exist && !options.atomic_counts && !options.checkers.races;
  const auto offset = wanted ? os::find_sequence_word() : std::nullopt;
  sequence_offset = cpu::Sequences::offset_for(
      offset.value_or(cpu::Sequences::offset_of(&this_thread.unused_word)));
  if (!offset) return;
  if (!os::is_barrier_quick_to_enable()) return barrier.store(Barrier::put_off);
  if (os::enable_process_barrier()) barrier.store(Barrier::working);
}

bool still_owns(CountWord word) {
  if (!word.is_owned_by(present_tag())) return false;
  if (os::thread_has_sequences()) [[likely]]
    return true;
  // Its sequences all decline, so shared words will serve it better.
  give_up_tag();
  return false;
}

void retire_this_owner() {
  if (!this_thread.seat) return;
  this_thread.tag.store(no_tag);
  Seat& seat = seats[std::exchange(this_thread.seat, std::uint16_t{0})];
  vacate(seat);
  for (unsigned attempt = 0; seat.visitors.load() != 0; ++attempt) back_off(attempt);
}

void retire_other_owners() {
  for (Seat& seat : seats) {
    // Not written unless it must be, as each write copies a page.
    if (seat.visitors.load(relaxed) != 0) seat.visitors.store(0, relaxed);
    const ThreadState* owner = seat.owner.load(relaxed);
    if (owner && !has_survived_fork(owner)) vacate(seat);
    if (owner == &this_thread) seat.thread_number.store(os::thread_number());
  }
}

}  // namespace baton
