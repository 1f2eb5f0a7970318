// Owner tags: a thread's right to update words with plain loads and stores, and its revocation.
//
// The owner sets `busy`, reads its tag, updates the word and clears `busy`. A stranger clears the
// owner's tag, fences every thread, and waits for `busy` to be clear. The fence falls either before
// the owner's read of its tag, which then fails, or after its setting of `busy`, which the stranger
// then sees. A revoked tag is never issued again, so words that bear it can be taken over with a
// compare-and-swap and no further fence. tests/model/ checks this.
#pragma once

#include "abi/class.h"
#include "lifetime/count_word.h"

namespace baton {

// While one exists, words biased to tag() are this thread's alone. It must not block.
class [[nodiscard]] OwnerSection {
 public:
  [[gnu::always_inline]] OwnerSection()
      : was_busy_(this_thread.owner.busy.load(std::memory_order_relaxed)) {
    this_thread.owner.busy.store(1, std::memory_order_relaxed);
    // Binds the compiler only; the barrier in revoke() binds the processor.
    std::atomic_signal_fence(std::memory_order_seq_cst);
    tag_ = this_thread.owner.tag.load(std::memory_order_relaxed);
  }
  OwnerSection(const OwnerSection&) = delete;
  OwnerSection& operator=(const OwnerSection&) = delete;
  [[gnu::always_inline]] ~OwnerSection() {
    // Release, paired with the acquire in revoke(). Sections nest, also through signal handlers.
    this_thread.owner.busy.store(was_busy_, std::memory_order_release);
  }

  Tag tag() const { return tag_; }

 private:
  std::uint8_t was_busy_;
  Tag tag_;
};

// Runs `attempt(tag)` in a section, or gives false if that would nest. Declining is faster than
// restoring `busy`, which would chain each call to the one before it.
template <typename Attempt>
[[gnu::always_inline]] inline bool try_as_owner(Attempt attempt) {
  OwnerState& self = this_thread.owner;
  if (self.busy.load(std::memory_order_relaxed)) [[unlikely]]
    return false;
  self.busy.store(1, std::memory_order_relaxed);
  std::atomic_signal_fence(std::memory_order_seq_cst);
  const bool done = attempt(self.tag.load(std::memory_order_relaxed));
  // Ordered as in OwnerSection.
  self.busy.store(0, std::memory_order_release);
  return done;
}

[[gnu::cold]] Tag birth_tag_slow();

// The tag for something that this thread is making, or 0 if that is to be shared from the start.
inline Tag birth_tag() {
  const Tag tag = this_thread.owner.tag.load(std::memory_order_relaxed);
  return tag != no_tag ? tag : birth_tag_slow();
}

// Whether some thread may still be making plain updates under `tag`.
bool is_in_use(Tag tag);

// Afterwards `tag` is not in use. `culprit`, if any, is the class of the object that changed
// threads. Must not be called inside an OwnerSection. Locks: any below `owners` may be held.
void revoke(Tag tag, Class culprit);

// Whether this is a signal handler inside an OwnerSection that may be using `tag`. It cannot wait
// for that section, and need not: nobody else makes plain updates under one of this thread's tags.
bool interrupts_update_under(Tag tag);

// Who gets a word whose tag is out of use: this thread, if the tag was its own, or else 0.
Tag heir_of(Tag unused_tag);
// The same, but never waits: a thread that is between tags gets nothing.
Tag present_heir_of(Tag unused_tag);

void start_owners();
// Gives up this thread's tag for good.
void retire_this_owner();
// In the child of a fork.
void retire_other_owners();

}  // namespace baton
