// How the fast paths reach the runtime from another image: through that image's link.
#pragma once

#include "abi/fast_layout.h"
#include "fast.h"
#include "fast/words.h"

namespace baton::fast {

// One for each image.
[[gnu::visibility("hidden")]] extern layout::Link link;

namespace host {

using port::Sequences;
using port::Sniffer;

// Acquire, paired with the release in loader/fast_link.cpp: the link's other fields.
BATON_FAST layout::Word gate() { return load_acquire(link.gate); }

BATON_FAST Tag tag() { return port::thread_at(link.thread_offset).tag; }
BATON_FAST layout::CellList* cells() { return port::thread_at(link.thread_offset).cells; }
BATON_FAST auto& pool() { return port::thread_at(link.thread_offset).pool; }
BATON_FAST Sequences sequences() {
  return {link.thread_offset + std::ptrdiff_t{offsetof(layout::Thread, tag)}, link.sequence_offset};
}

BATON_FAST const void* weak_marker() { return link.weak_marker; }
BATON_FAST layout::Selector* dealloc_selector() { return link.dealloc; }
BATON_FAST layout::Selector* init_selector() { return link.init; }
BATON_FAST bool has_unmarked_entries() { return load_relaxed(*link.unmarked_entries); }
BATON_FAST bool is_barrier_lost() { return load_relaxed(*link.barrier_is_lost); }

BATON_FAST void finish_release(layout::Object* object) { link.finish_release(object); }
BATON_FAST layout::Object* finish_disposal(layout::Object* object) {
  return link.finish_disposal(object);
}

}  // namespace host
}  // namespace baton::fast
