// How the fast paths reach the runtime from inside its library: directly.
#pragma once

#include <atomic>
#include <type_traits>

#include "../portable/no_sniffer.h"
#include "cpu.h"
#include "fast/words.h"
#include "support/thread_state.h"
#include "types/selectors.h"

namespace baton {

// For cpu::Sequences. Set at start-up, before any class or weak record lets a sequence run.
inline constinit std::ptrdiff_t sequence_offset = 0;
// Its address is the first word of every weak record, where an object has its class.
inline constinit char weak_record_marker = 0;
// How many entries of the side tables no count word has a mark for (lifetime/side_tables.h).
inline constinit std::atomic<std::uint32_t> unmarked_entries{0};
// Whether the system has refused a barrier that it had allowed (lifetime/spared.h).
inline constinit std::atomic<bool> barrier_is_lost{false};

}  // namespace baton

namespace baton::fast::host {

using Sniffer = std::conditional_t<BATON_SNIFF_CALLERS, cpu::Sniffer, portable::NoSniffer>;
using Sequences = cpu::Sequences;

BATON_FAST layout::Word gate() { return layout::small_object_bits; }

BATON_FAST Tag tag() { return this_thread.tag.load(std::memory_order_relaxed); }
BATON_FAST layout::CellList* cells() { return this_thread.heap->cells; }
BATON_FAST layout::PoolState& pool() { return this_thread.pool; }
BATON_FAST Sequences sequences() {
  Sequences made{};
  made.base = Sequences::offset_of(&this_thread.tag);
  made.offset = sequence_offset;
  return made;
}

BATON_FAST const void* weak_marker() { return &weak_record_marker; }
BATON_FAST SEL dealloc_selector() { return &known_selector<name_dealloc>; }
BATON_FAST SEL init_selector() { return &known_selector<name_init>; }
BATON_FAST bool has_unmarked_entries() { return unmarked_entries.load(std::memory_order_relaxed); }
BATON_FAST bool is_barrier_lost() { return barrier_is_lost.load(); }

using baton::finish_disposal;
using baton::finish_release;

}  // namespace baton::fast::host
