// Groups an object's retains and releases by caller, so that the unbalanced ones stand out.
#include <algorithm>
#include <cctype>
#include <cstdio>
#include <cstring>
#include <utility>

#include "diagnostics/frames.h"
#include "diagnostics/history.h"
#include "diagnostics/ranking.h"
#include "support/containers.h"
#include "support/report.h"

namespace baton {
namespace {

constexpr const char* event_names[] = {"allocation", "retain", "claim", "release", "autorelease"};
constexpr std::size_t most_frames_shown = 8;

bool adds(CountEvent event) { return event <= CountEvent::claim; }

bool is_foundations(const Frame& frame) {
  return std::string_view(frame.image).starts_with("libgnustep-");
}

// Whether a function only does the event for its caller.
bool is_intermediary(const Frame& frame, CountEvent event) {
  const std::string_view name = frame.function;
  const auto starts = [](std::string_view text, std::initializer_list<const char*> prefixes) {
    return std::ranges::any_of(prefixes,
                               [&](const char* prefix) { return text.starts_with(prefix); });
  };
  if (frame.is_runtimes() ||
      starts(name, {"objc_", "_Block_", "class_createInstance", "baton", "NSAllocateObject",
                    "NSCopyObject", "NSIncrementExtra", "NSDecrementExtra", "+[NSAutoreleasePool ",
                    "-[NSAutoreleasePool addObject", "retain_fast", "release_fast"}))
    return true;
  const std::string_view selector = name.ends_with(']') ? name.substr(name.find(' ') + 1) : "";
  const auto is_of_family = [&](std::string_view family) {
    return selector.starts_with(family) &&
           !std::islower(static_cast<unsigned char>(selector[family.size()]));
  };
  // These give their result to the caller. An -init does so only in Foundation's class clusters.
  return starts(selector, {"retain]", "release]", "autorelease]"}) ||
         (event == CountEvent::allocation &&
          (std::ranges::any_of(
               std::initializer_list<const char*>{"alloc", "new", "copy", "mutableCopy"},
               is_of_family) ||
           (is_foundations(frame) && is_of_family("init"))));
}

struct Event {
  const Tally* tally;
  Trace trace;  // From the caller's frame on.
  // Made by a synthesized setter, which leaves the stack by a tail call when it is optimised.
  bool is_setters = false;

  explicit Event(const Tally& from) : tally(&from), trace(*from.trace) {
    for (; !trace.empty(); trace = trace.subspan(1)) {
      const Frame frame = locate_frame(trace.front());
      const std::string_view name = frame.function;
      if (!is_intermediary(frame, from.event)) {
        is_setters &= name.find(" set") == std::string_view::npos;
        return;
      }
      is_setters |= name.starts_with("objc_setProperty");
    }
  }
};

struct Caller {
  Frame frame;
  bool is_setter = false;  // It stands for the setters that the frame's function has called.
  std::size_t times[std::size(event_names)] = {};
  long balance = 0;
  Vector<Event> events;
  bool is_settled = false;

  // Empty unless it is a method.
  std::string_view class_name() const {
    const std::string_view name = frame.function;
    return name.ends_with(']') && name.size() > 2 ? name.substr(2, name.find_first_of(" (") - 2)
                                                  : "";
  }
  // Empty unless its job is to store a reference or to let go of a stored one.
  std::string_view kind_of_storage() const {
    const std::string_view name = frame.function;
    if (name.starts_with("__copy_helper_block") || name.starts_with("__destroy_helper_block"))
      return "captures";
    return is_setter || name.ends_with(" dealloc]") || name.ends_with(" .cxx_destruct]") ? "ivars"
                                                                                         : "";
  }
  const char* name() const {
    return *frame.function ? frame.function : *frame.place ? frame.place : "(others)";
  }
};

class Report {
 public:
  explicit Report(std::span<const Tally> tallies) {
    for (const Tally& tally : tallies) events_.emplace_back(tally);
    for (const Event& event : events_) {
      const auto& [tally, trace, is_setters] = event;
      Caller& caller =
          caller_at(trace.empty() ? nullptr : responsible_frame(*tally, trace), is_setters);
      caller.times[static_cast<int>(tally->event)] += tally->times;
      caller.balance += (adds(tally->event) ? 1 : -1) * static_cast<long>(tally->times);
      caller.events.push_back(event);
    }
    for (Caller& caller : callers_) caller.is_settled = caller.balance == 0;
    // As a setter and -dealloc do, or the methods of a library's collections.
    settle_groups([](const Caller& caller) { return caller.class_name(); });
    settle_groups([](const Caller& caller) {
      return is_foundations(caller.frame) ? "" : caller.kind_of_storage();
    });
    settle_groups([](const Caller& caller) { return std::string_view(caller.frame.image); });
  }

  void print(Suspect suspect) {
    const long sign = suspect == Suspect::retains ? -1 : 1;
    Vector<const Caller*> order;
    for (const Caller& caller : callers_) order.push_back(&caller);
    std::ranges::sort(order, {}, [&](const Caller* caller) {
      return std::tuple(caller->is_settled, is_foundations(caller->frame),
                        caller->is_settled ? 0 : sign * caller->balance, caller);
    });
    bool has_heading = false;
    bool has_own_suspect = false;
    for (const Caller* caller : order) {
      if (caller->is_settled && !std::exchange(has_heading, true))
        warn("  and these balance, alone or between them:");
      print_line(*caller);
      // Foundation is seldom at fault while the program has a suspect.
      const bool is_suspect = !caller->is_settled && sign * caller->balance < 0 &&
                              !(has_own_suspect && is_foundations(caller->frame));
      if (is_suspect) print_traces(*caller);
      has_own_suspect |= is_suspect && !is_foundations(caller->frame);
    }
  }

 private:
  // A function that ends in a release or returns an object has left the stack by then. It is known
  // by a count that it took during the same call.
  const void* responsible_frame(const Tally& tally, Trace trace) const {
    for (const auto& [other, other_trace, is_setters] : events_) {
      const auto call = std::ranges::find(other_trace, trace.front());
      if (!adds(tally.event) && adds(other->event) && call != other_trace.end() &&
          call != other_trace.begin())
        return call[-1];
    }
    return trace.front();
  }

  Caller& caller_at(const void* return_address, bool is_setter) {
    const Frame frame = return_address ? locate_frame(return_address) : Frame{};
    const auto known = std::ranges::find_if(callers_, [&](const Caller& caller) {
      if (caller.is_setter != is_setter) return false;
      return frame.start ? caller.frame.start == frame.start
                         : std::strcmp(caller.frame.place, frame.place) == 0;
    });
    return known != callers_.end() ? *known : callers_.emplace_back(frame, is_setter);
  }

  // A zombie's callers all balance between them, which says nothing: so the last group stays open,
  // unless it is Foundation's.
  template <typename GroupOf>
  void settle_groups(GroupOf group_of) {
    for (const Caller& member : callers_) {
      const std::string_view group = group_of(member);
      long balance = 0;
      bool others_are_open = false;
      for (const Caller& caller : callers_) {
        if (caller.is_settled) continue;
        balance += group_of(caller) == group ? caller.balance : 0;
        others_are_open |= group_of(caller) != group;
      }
      if (group.empty() || balance != 0 || !(others_are_open || is_foundations(member.frame)))
        continue;
      for (Caller& caller : callers_) caller.is_settled |= group_of(caller) == group;
    }
  }

  static void print_line(const Caller& caller) {
    char text[160] = "";
    for (std::size_t event = 0; event < std::size(event_names); ++event) {
      const std::size_t length = std::strlen(text), times = caller.times[event];
      if (times)
        std::snprintf(text + length, sizeof text - length, "%s%zu %s%s", length ? ", " : "", times,
                      event_names[event], plural(times));
    }
    warn(caller.balance ? "%+5ld %s%s: %s" : "%5ld %s%s: %s", caller.balance,
         caller.is_setter ? "a setter, called by " : "", caller.name(), text);
  }

  // An autorelease is most often a getter's, and so comes after the releases.
  static void print_traces(const Caller& caller) {
    constexpr int most_traces = 3;
    int shown = 0;
    for (const bool wants_autoreleases : {false, true}) {
      for (const auto& [tally, trace, is_setters] : caller.events) {
        if (adds(tally->event) != (caller.balance > 0) || trace.empty() ||
            (tally->event == CountEvent::autorelease) != wants_autoreleases ||
            shown++ >= most_traces)
          continue;
        warn("      %zu %s%s at:", tally->times, event_names[static_cast<int>(tally->event)],
             plural(tally->times));
        print_frames(trace.first(std::min(trace.size(), most_frames_shown)), 8);
      }
    }
  }

  Vector<Event> events_;
  Vector<Caller> callers_;
};

}  // namespace

void print_tallies(std::span<const Tally> tallies, Suspect suspect) {
  Report(tallies).print(suspect);
}

}  // namespace baton
