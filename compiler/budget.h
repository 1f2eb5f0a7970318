// Spends the bytes by which a module may grow on the changes that gain most for each.
#pragma once

#include <llvm/IR/InstrTypes.h>
#include <llvm/IR/ValueHandle.h>

#include <queue>

#include "heat.h"

namespace baton::plugin {

// Code that runs less often gains nothing.
inline constexpr double least_runs = 2;

struct Offer {
  llvm::WeakVH call;
  Heat heat = {};
  double cycles_saved = 0;
  double bytes = 0;
  unsigned depth = 0;  // Of inlined methods around the call.
};

class Auction {
 public:
  explicit Auction(double bytes) : bytes_left_(bytes) {}

  void add(const Offer& offer) {
    if (offer.heat.runs >= least_runs || offer.heat.is_favoured)
      offers_.push({offer, offers_made_++});
  }

  // The best that is left and can be paid for.
  std::optional<Offer> next() {
    while (!offers_.empty()) {
      Offer offer = offers_.top().offer;
      offers_.pop();
      if (!offer.call || (!offer.heat.is_favoured && offer.bytes > bytes_left_)) continue;
      if (offer.heat.is_favoured) {
        bytes_granted_ += offer.bytes;
      } else {
        bytes_left_ -= offer.bytes;
      }
      return offer;
    }
    return std::nullopt;
  }

  // What favoured code has had beyond the budget.
  double bytes_granted() const { return bytes_granted_; }

 private:
  struct Ranked {
    Offer offer;
    unsigned number;  // Settles ties, so that builds are reproducible.

    double worth() const { return offer.heat.runs * offer.cycles_saved / offer.bytes; }
    bool operator<(const Ranked& other) const {
      return std::pair(worth(), other.number) < std::pair(other.worth(), number);
    }
  };

  std::priority_queue<Ranked> offers_;
  unsigned offers_made_ = 0;
  double bytes_left_;
  double bytes_granted_ = 0;
};

}  // namespace baton::plugin
