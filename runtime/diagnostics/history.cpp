#include "diagnostics/history.h"

#include <algorithm>
#include <cstdio>
#include <utility>

#include "classes/class_state.h"
#include "classes/class_table.h"
#include "classes/objects.h"
#include "diagnostics/live_objects.h"
#include "support/report.h"

namespace baton {
namespace {

constexpr std::size_t most_tallies = 64;
constexpr std::size_t most_dead_objects = 10000;
// With the runtime's own frames, enough to tell the caller.
constexpr std::size_t frames_that_must_agree = 9;

struct History {
  Vector<Tally> tallies;
  std::size_t pending_releases = 0;
};

// By disguised addresses. Locks: diagnostics.
constinit Lazy<Map<const void*, History*>> histories;
constinit Lazy<Vector<const void*>> dead_objects;
constinit std::size_t death_count = 0;

constinit const Trace unknown_trace;

template <typename Visit>
void for_each_named_class(Visit visit) {
  for (std::string_view rest = options.history_classes; !rest.empty();) {
    const std::size_t length = std::min(rest.find_first_of(",;: \t"), rest.size());
    if (length != 0) visit(rest.substr(0, length));
    rest.remove_prefix(std::min(length + 1, rest.size()));
  }
}

bool is_named(Class cls) {
  bool found = false;
  for (; cls && !found; cls = superclass_of(cls)) {
    for_each_named_class([&](std::string_view name) { found |= name == cls->name; });
  }
  return found;
}

// The object may have been moved to a subclass since its birth.
bool may_have_history(id object) {
  Class cls = isa_of(object);
  while (cls && !cls->has(class_flag::has_histories)) cls = superclass_of(cls);
  return cls != nullptr;
}

void add_event(History& history, const Trace& trace, CountEvent event) {
  const auto find = [&](auto agrees) {
    return std::ranges::find_if(history.tallies, [&](const Tally& tally) {
      return tally.event == event && agrees(*tally.trace);
    });
  };
  const auto innermost = [](const Trace& any) {
    return any.first(std::min(any.size(), frames_that_must_agree));
  };
  const std::size_t count = history.tallies.size();
  const Trace* kept = count < 2 * most_tallies ? &trace : &unknown_trace;
  auto tally = find([&](const Trace& other) { return &other == &trace; });
  if (tally == history.tallies.end() && count >= most_tallies)
    tally = find(
        [&](const Trace& other) { return std::ranges::equal(innermost(other), innermost(trace)); });
  if (tally == history.tallies.end())
    tally = find([&](const Trace& other) { return &other == kept; });
  ++(tally == history.tallies.end() ? history.tallies.emplace_back(kept, event, 0) : *tally).times;
}

void drop_history(const void* key) {
  destroy(find_or_zero(*histories, key));
  histories->erase(key);
}

}  // namespace

void start_history(id object) {
  if (!is_named(isa_of(object))) return;
  isa_of(object)->set(class_flag::has_histories);
  auto* history = create<History>();
  add_event(*history, record_trace(), CountEvent::allocation);
  const LockGuard guard(locks.diagnostics);
  destroy(std::exchange((*histories)[disguised(object)], history));
}

void add_to_history(id object, CountEvent event, bool may_be_pools) {
  if (!may_have_history(object)) return;
  const Trace& trace = record_trace();
  const LockGuard guard(locks.diagnostics);
  History* history = find_or_zero(*histories, disguised(object));
  if (!history) return;
  if (event == CountEvent::autorelease) ++history->pending_releases;
  if (history->pending_releases != 0 && (may_be_pools || event == CountEvent::claim)) {
    --history->pending_releases;
    // It has been put down to whoever autoreleased the object.
    if (event == CountEvent::release) return;
  }
  add_event(*history, trace, event);
}

void end_history(id object) {
  if (!may_have_history(object)) return;
  const LockGuard guard(locks.diagnostics);
  if (!options.zombies) return drop_history(disguised(object));
  dead_objects->resize(most_dead_objects);
  const void*& oldest = (*dead_objects)[death_count++ % most_dead_objects];
  if (oldest != disguised(object)) drop_history(std::exchange(oldest, disguised(object)));
}

bool print_history(const void* object, const char* class_name, Suspect suspect) {
  Vector<Tally> tallies;
  std::size_t pending_releases = 0;
  {
    const LockGuard guard(locks.diagnostics);
    const History* history = find_or_zero(*histories, disguised(object));
    if (!history) return false;
    tallies = history->tallies;
    pending_releases = history->pending_releases;
  }
  warn("HISTORY: what each caller has done to the count of %s %p:", class_name, object);
  print_tallies(tallies, suspect);
  if (pending_releases != 0)
    warn("      and pools have yet to make %zu of those releases", pending_releases);
  return true;
}

void warn_of_unknown_history_classes() {
  for_each_named_class([](std::string_view name) {
    char text[256];
    std::snprintf(text, sizeof text, "%.*s", static_cast<int>(name.size()), name.data());
    if (!find_class(text)) warn("OBJC_RECORD_HISTORY: there is no class named %s", text);
  });
}

}  // namespace baton
