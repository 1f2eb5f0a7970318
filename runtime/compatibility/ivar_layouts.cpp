// Which words of a class's own ivars are references, in the form that Apple's compiler records:
// bytes that end with a zero, each a number of words to skip and then a number that are references,
// four bits apiece. They start at the first whole word of those ivars.
#include <cstring>

#include "classes/class_state.h"
#include "support/locks.h"
#include "support/report.h"

using namespace baton;

namespace {

using Ownership = objc_ivar::Ownership;
using Layout = const std::uint8_t*;

// Stands for a layout that is known to be null.
constexpr std::uint8_t no_layout = 0;

// The releases below are paired with the acquire in layout_of().
std::atomic<Layout>& place_for(Class cls, Ownership ownership) {
  return state_of(cls).ivar_layouts[ownership == objc_ivar::weak];
}

Vector<bool> reference_words(Class cls, Ownership ownership) {
  constexpr std::size_t word = sizeof(id);
  Vector<bool> words;
  const auto ivars = items(cls->ivars);
  for (const objc_ivar& ivar : ivars) {
    // The format has no way to describe a packed one.
    if (ivar.ownership() != ownership || static_cast<std::size_t>(*ivar.offset) % word != 0)
      continue;
    const std::size_t start = (static_cast<std::size_t>(*ivars.front().offset) + word - 1) / word;
    words.resize(static_cast<std::size_t>(*ivar.offset) / word - start);
    // It may be an array.
    words.insert(words.end(), ivar.size / word, true);
  }
  return words;
}

Layout make_layout(Class cls, Ownership ownership) {
  const Vector<bool> words = reference_words(cls, ownership);
  Vector<char> bytes;
  for (std::size_t next = 0; next < words.size();) {
    const auto take_run = [&](bool of_references) {
      int length = 0;
      for (; length < 15 && next < words.size() && words[next] == of_references; ++next) ++length;
      return length;
    };
    const int skipped = take_run(false);
    bytes.push_back(static_cast<char>(skipped << 4 | take_run(true)));
  }
  bytes.push_back('\0');
  return words.empty() ? &no_layout : reinterpret_cast<Layout>(own_string(cls, bytes.data()));
}

Layout layout_of(Class cls, Ownership ownership) {
  if (!cls || !cls->state) return nullptr;
  std::atomic<Layout>& place = place_for(cls, ownership);
  if (cls->has(class_flag::has_references) && !place.load(std::memory_order_relaxed)) {
    const LockGuard guard(locks.classes);
    if (!place.load(std::memory_order_relaxed))
      place.store(make_layout(cls, ownership), std::memory_order_release);
  }
  const Layout layout = place.load(std::memory_order_acquire);
  return layout == &no_layout ? nullptr : layout;
}

void set_layout(Class cls, Ownership ownership, Layout layout) {
  if (!cls) return;
  const LockGuard guard(locks.classes);
  if (state_of(cls).origin != Origin::under_construction)
    return warn("the ivar layout of class %s cannot change once that is registered", cls->name);
  if (layout)
    layout = reinterpret_cast<Layout>(own_string(cls, reinterpret_cast<const char*>(layout)));
  place_for(cls, ownership).store(layout, std::memory_order_release);
}

}  // namespace

Layout class_getIvarLayout(Class cls) { return layout_of(cls, objc_ivar::strong); }

Layout class_getWeakIvarLayout(Class cls) { return layout_of(cls, objc_ivar::weak); }

void class_setIvarLayout(Class cls, Layout layout) { set_layout(cls, objc_ivar::strong, layout); }

void class_setWeakIvarLayout(Class cls, Layout layout) { set_layout(cls, objc_ivar::weak, layout); }
