// Chains of member lists, as the public "copy" functions return them.
#pragma once

#include "abi/members.h"
#include "support/containers.h"

namespace baton {

template <typename List>
std::size_t count_in_chain(List* head) {
  std::size_t count = 0;
  for (List* list = head; list; list = list->next) count += items(list).size();
  return count;
}

// A pointer to each item.
template <typename List>
auto copy_members(List* head, unsigned* out_count) {
  CallerList<typename List::Item*> all(count_in_chain(head));
  for (List* list = head; list; list = list->next) {
    const auto members = items(list);
    // What is added at run time has a list to itself.
    if (members.size() == 1) {
      all.push_back(&members.front());
    } else {
      all.append(members, [](auto& member) { return &member; });
    }
  }
  return all.hand_over(out_count);
}

}  // namespace baton
