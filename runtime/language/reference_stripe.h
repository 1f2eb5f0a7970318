// Reading and replacing a strong reference that threads share: an atomic property or an
// association.
//
// A reader must retain the value before a writer releases it, but a -retain override must not run
// under a lock. So such a reader records a loan and unlocks, and a writer who finds its old value
// on loan leaves the release to that reader.
#pragma once

#include <objc/objc-arc.h>

#include "lifetime/counting.h"
#include "support/locks.h"

namespace baton {

class ReferenceStripe {
 public:
  explicit ReferenceStripe(const void* address) : index_(stripe_of<stripe_count>(address)) {}

  std::size_t index() const { return index_; }
  Lock& lock() const { return locks.references[index_]; }

  // Retains what `read` gives under the lock.
  template <typename Read>
  [[gnu::always_inline]] id load_retained(Read read) const {
    Loan loan;
    {
      const LockGuard guard(lock());
      id value = read();
      if (!is_in_memory(value)) return value;
      if (isa_of(value)->has(class_flag::fast_counted)) [[likely]] {
        CountWord& word = count_word(value);
        if (!owner_retain(word)) retain_word(value, isa_of(value));
        return value;
      }
      loan = {value, 0, loans_[index_]};
      loans_[index_] = &loan;
    }
    return retain_borrowed(loan);
  }

  // Under the lock, for a value just taken out of its place. Gives what to release after unlocking.
  id settle(id old) const {
    BATON_ASSERT_HELD(lock());
    for (Loan* loan = loans_[index_]; loan; loan = loan->next) {
      if (loan->value != old) continue;
      ++loan->releases_owed;
      return nullptr;
    }
    return old;
  }

  // In the child of a fork, where the loans lie on the stacks of threads that no longer exist.
  static void forget_loans();

 private:
  struct Loan {
    id value;
    std::size_t releases_owed;
    Loan* next;
  };

  id retain_borrowed(Loan& loan) const;

  static inline constinit Loan* loans_[stripe_count]{};
  std::size_t index_;
};

}  // namespace baton
