#include "diagnostics/frames.h"

#include <algorithm>
#include <cstdio>
#include <cstring>

#include "classes/class_state.h"
#include "classes/methods.h"
#include "dispatch/autorelease_wrappers.h"
#include "support/locks.h"
#include "support/report.h"
#include "support/seams.h"

namespace baton {
namespace {

bool is_method_symbol(std::string_view symbol) {
  return symbol.starts_with("_i_") || symbol.starts_with("_c_");
}

// False for a method that has been given another's code.
bool symbol_fits(std::string_view symbol, std::string_view selector) {
  if (symbol.empty()) return true;
  return symbol.size() > selector.size() &&
         std::ranges::equal(std::span(symbol).last(selector.size()), selector, {}, {},
                            [](char letter) { return letter == ':' ? '_' : letter; });
}

// The method lists have the exact names, even in a stripped program.
bool name_from_method_lists(const os::CodePlace& place, std::span<char> text) {
  constexpr unsigned patience = 80;
  if (!place.function || !locks.classes.lock_or_give_up(patience)) return false;
  bool found = false;
  for_each_class([&](Class cls) {
    for (MethodList* list = cls->methods; list && !found; list = list->next) {
      for (objc_method& method : items(list)) {
        if (reinterpret_cast<const void*>(unwrapped(implementation_of(&method))) != place.function)
          continue;
        const char* selector = sel_getName(method.selector);
        if (!symbol_fits(place.symbol, selector)) continue;
        std::snprintf(text.data(), text.size(), "%c[%s %s]", cls->is_meta() ? '+' : '-', cls->name,
                      selector);
        found = true;
      }
    }
  });
  locks.classes.unlock();
  return found;
}

unsigned distance(const void* start, const void* end) {
  return static_cast<unsigned>(static_cast<const char*>(end) - static_cast<const char*>(start));
}

void describe(const Frame& frame, const void* return_address, std::span<char> text) {
  if (*frame.function) {
    std::snprintf(text.data(), text.size(), "%s+0x%x (%s)", frame.function,
                  distance(frame.start, return_address), frame.place);
  } else {
    std::snprintf(text.data(), text.size(), "%s", frame.place);
  }
}

}  // namespace

bool demangle_method(std::string_view symbol, std::span<char> text) {
  if (!is_method_symbol(symbol)) return false;
  const char sign = symbol[1] == 'c' ? '+' : '-';
  symbol.remove_prefix(3);
  constexpr auto none = std::string_view::npos;
  const std::size_t class_end = symbol.find('_', symbol.find_first_not_of('_'));
  const std::size_t category_end = class_end == none ? none : symbol.find('_', class_end + 1);
  if (category_end == none || category_end + 1 == symbol.size()) return false;

  // Each part ends where an underscore stood.
  char parts[sizeof os::CodePlace::symbol] = "";
  char* const end = std::ranges::copy(symbol | std::views::take(sizeof parts - 1), parts).out;
  if (category_end >= sizeof parts - 1) return false;
  parts[class_end] = parts[category_end] = '\0';
  const char* category = parts + class_end + 1;
  char* selector = parts + category_end + 1;
  // A selector that has colons ends with one.
  if (symbol.ends_with('_')) std::replace(selector + std::strspn(selector, "_"), end, '_', ':');
  std::snprintf(text.data(), text.size(), "%c[%s%s%s%s %s]", sign, parts, *category ? "(" : "",
                category, *category ? ")" : "", selector);
  return true;
}

bool Frame::is_internal() const {
  const std::string_view name = function;
  return name.find("baton::") < name.find('(') || name.starts_with("_ZN5baton") ||
         name.starts_with("baton_");
}

bool Frame::is_runtimes() const {
  const std::string_view library = image;
  return is_internal() || library.starts_with("libobjc.") || library == "objc.dll";
}

Frame locate_frame(const void* return_address) {
  const os::CodePlace place = os::locate_call(return_address);
  Frame frame{"", "", "", place.function};
  std::snprintf(frame.image, sizeof frame.image, "%s", place.image);
  if (*place.image) {
    std::snprintf(frame.place, sizeof frame.place, "%s+0x%x", place.image,
                  distance(place.image_base, return_address));
  } else {
    std::snprintf(frame.place, sizeof frame.place, "%p", return_address);
  }
  const bool is_method = (!*place.symbol || is_method_symbol(place.symbol)) &&
                         (name_from_method_lists(place, frame.function) ||
                          demangle_method(place.symbol, frame.function));
  if (!is_method) std::snprintf(frame.function, sizeof frame.function, "%s", place.symbol);
  return frame;
}

void describe_call(const void* return_address, std::span<char> text) {
  describe(locate_frame(return_address), return_address, text);
}

void print_frames(std::span<void* const> frames) { print_frames(frames, 2); }

void print_frames(std::span<void* const> frames, int indent) {
  unsigned number = 0;
  for (const void* return_address : frames) {
    const Frame frame = locate_frame(return_address);
    // The runtime's inner functions mean nothing to a user, but a checked build is a maintainer's.
#ifdef NDEBUG
    if (frame.is_internal()) continue;
#endif
    char line[512];
    describe(frame, return_address, line);
    warn("%*s#%u %s", indent, "", number++, line);
  }
}

}  // namespace baton
