#include "language/reference_stripe.h"

#include <algorithm>

#include "support/scope_exit.h"

namespace baton {

id ReferenceStripe::retain_borrowed(Loan& loan) const {
  const ScopeExit repay([&] {
    {
      const LockGuard guard(lock());
      Loan** link = &loans_[index_];
      while (*link && *link != &loan) link = &(*link)->next;
      if (*link) *link = loan.next;
      // Another reader may still be borrowing the value.
      while (loan.releases_owed > 0 && !settle(loan.value)) --loan.releases_owed;
    }
    for (; loan.releases_owed > 0; --loan.releases_owed) release(loan.value);
  });
  return retain(loan.value);
}

void ReferenceStripe::forget_loans() { std::ranges::fill(loans_, nullptr); }

}  // namespace baton
