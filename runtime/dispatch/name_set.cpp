#include "dispatch/name_set.h"

#include "support/locks.h"

namespace baton {
namespace {

constexpr std::size_t page_words = NameSet::page_bits / NameSet::word_bits;

// `set` or a longer copy. A reader may still be in the old one, so that stays.
const NameSet* with_pages(Class cls, const NameSet* set, std::size_t count) {
  if (set && set->page_count >= count) return set;
  count = std::bit_ceil(count);
  auto* longer = new (own_memory(cls, sizeof(NameSet) + count * sizeof(void*))) NameSet{count};
  for (std::size_t i = 0; set && i < set->page_count; ++i) {
    longer->page(i).store(set->page(i).load(std::memory_order_relaxed), std::memory_order_relaxed);
  }
  return longer;
}

std::atomic<std::uintptr_t>& word_for(Class cls, const NameSet& set, std::size_t number) {
  std::atomic<NameSet::Page*>& page = set.page(number / page_words);
  if (!page.load(std::memory_order_relaxed)) {
    // Release, paired with the acquire in contains().
    page.store(static_cast<NameSet::Page*>(own_memory(cls, NameSet::page_bits / 8)),
               std::memory_order_release);
  }
  return page.load(std::memory_order_relaxed)[number % page_words];
}

std::uintptr_t bit_for(NameId name) { return std::uintptr_t{1} << name % NameSet::word_bits; }

}  // namespace

// In place, a word at a time, so that a reader never misses a name that is in both old and new.
void fill_name_set(Class cls) {
  BATON_ASSERT_HELD(locks.classes);
  const NameSet* set = name_set_of(cls);
  Vector<std::uintptr_t> words((set ? set->page_count : 1) * page_words);
  for (Class ancestor = cls; ancestor; ancestor = ancestor->superclass) {
    for (MethodList* list = ancestor->methods; list; list = list->next) {
      for (const objc_method& method : items(list)) {
        const NameId name = name_of(method.selector);
        if (name / NameSet::word_bits >= words.size())
          words.resize((name / NameSet::page_bits + 1) * page_words);
        words[name / NameSet::word_bits] |= bit_for(name);
      }
    }
  }
  set = with_pages(cls, set, words.size() / page_words);
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (words[i] || set->page(i / page_words).load(std::memory_order_relaxed)) {
      word_for(cls, *set, i).store(words[i], std::memory_order_relaxed);
    }
  }
  // Release, paired with the acquire in name_set_of().
  cls->state->names.store(set, std::memory_order_release);
}

void add_to_name_set(Class cls, NameId name) {
  if (name_set_of(cls)) add_name(cls, cls->state->names, name);
}

void add_name(Class cls, std::atomic<const NameSet*>& place, NameId name) {
  BATON_ASSERT_HELD(locks.classes);
  const NameSet* set =
      with_pages(cls, place.load(std::memory_order_relaxed), name / NameSet::page_bits + 1);
  std::atomic<std::uintptr_t>& word = word_for(cls, *set, name / NameSet::word_bits);
  word.store(word.load(std::memory_order_relaxed) | bit_for(name), std::memory_order_relaxed);
  // Release, paired with the acquire in name_set_of() or has_refused().
  place.store(set, std::memory_order_release);
}

void remove_all_names(const NameSet* set) {
  BATON_ASSERT_HELD(locks.classes);
  for (std::size_t i = 0; set && i < set->page_count; ++i) {
    NameSet::Page* words = set->page(i).load(std::memory_order_relaxed);
    for (std::size_t word = 0; words && word < page_words; ++word)
      words[word].store(0, std::memory_order_relaxed);
  }
}

}  // namespace baton
