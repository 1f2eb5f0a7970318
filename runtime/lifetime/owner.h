// Owner tags: a thread's right to update count words with plain stores, and its revocation.
//
// The owner compares a word with its tag and changes it in one restartable sequence. A stranger
// clears the owner's tag and issues a process barrier. That abandons a sequence that has read the
// old tag, as preemption and signals do, so the stranger has nobody to wait for. A revoked tag is
// never issued again, and words that bear it can be taken over with a compare-and-swap and no
// further barrier. tests/model/ checks this.
//
// Nothing here takes a lock, so all of it may run in a signal handler.
#pragma once

#include <optional>
#include "abi/class.h"

#include "fast/counting.h"
#include "fast/instances.h"

namespace baton {

using fast::owner_release;
using fast::owner_release_last;
using fast::owner_retain;

inline Tag present_tag() { return fast::host::tag(); }

// Whether the word is biased to this thread, and can stay so.
bool still_owns(CountWord word);

[[gnu::cold]] Tag birth_tag_slow();

// The tag for something that this thread is making, or 0 if that is to be shared from the start.
inline Tag birth_tag(std::uintptr_t class_flags = 0) {
  const Tag tag = fast::quick_birth_tag(class_flags);
  return tag != no_tag ? tag : birth_tag_slow();
}

// Makes sure that nobody updates words under `tag` any more, and gives the tag that such a word is
// to have instead: this thread's, if the old one was its own, or else 0. `culprit`, if any, is the
// class of the object that has changed threads. Nothing if the owner is in doubt (spared.h).
std::optional<Tag> revoke(Tag tag, Class culprit);

// Abandons the sequence that any thread is in, or else leaves that thread in doubt.
void end_all_sequences();
bool is_any_owner_in_doubt();
// True once for each owner, after the barrier is lost: at the only death that a sequence of its own
// may have begun while it was in doubt.
bool is_first_death_in_doubt();

void start_owners();
// Gives up this thread's tag for good.
void retire_this_owner();
// In the child of a fork.
void retire_other_owners();

}  // namespace baton
