#include "lifetime/uncounted.h"

#include <objc/blocks_runtime.h>

#include <utility>

#include "classes/class_state.h"
#include "cpu.h"
#include "dispatch/initialize.h"
#include "dispatch/lookup.h"
#include "lifetime/foreign_blocks.h"
#include "lifetime/placed_objects.h"
#include "support/locks.h"
#include "support/scope_exit.h"
#include "support/thread_state.h"

namespace baton {
namespace {

// Whether the object is a class that has +retain or +release. As a message would, this initialises
// any class that is complete.
bool is_class_that_counts(id object) {
  Class meta = isa_of(object);
  if (!meta->is_meta() || state_of(meta).plain_class->state->origin == Origin::under_construction)
    return false;
  ensure_initialized(meta);
  return !meta->has(class_flag::counted);
}

// Foundation keeps a caller's block with -retain, which it overrides to copy. Optimised ARC code
// takes the result for the argument, and often goes on with the argument alone: that copy would
// leak, with all that it captures, so it is not made.
id retain_stack_block(id block, const std::uint8_t* caller) {
  if (isa_of(block)->has(class_flag::counted)) return block;
  if (BATON_SNIFF_CALLERS && caller && cpu::Callers::drops_result(caller)) return block;
  id& current = thread_heap().block_in_retain_override;
  // The override is written with objc_retain(), which copies on libobjc2.
  if (current == block) return static_cast<id>(_Block_copy(block));
  const ScopeExit restorer([&current, outer = std::exchange(current, block)] { current = outer; });
  return send<id, name_retain>(block);
}

// A class that counts may have only one of the two methods.
template <typename Result, KnownName Name>
Result send_to_class(id cls) {
  const bool responds = has_method(isa_of(cls), &known_selector<Name>);
  return responds ? send<Result, Name>(cls) : static_cast<Result>(cls);
}

}  // namespace

bool is_literal_slow(id object) {
  if (counted_address(object) != object) return false;
  if (lies_among_literals(object)) return true;
  // It may lie in an image that is yet to load. A class that counts for itself can tell.
  return isa_of(object)->has(class_flag::counted) && !isa_of(object)->has(class_flag::instantiated);
}

id retain_uncounted(id object, const std::uint8_t* caller) {
  BATON_ASSERT_NO_LOCK_HELD();
  if (is_foreign_block(object)) return static_cast<id>(foreign_blocks.copy(object));
  if (isa_of(object)->has(class_flag::bare_block)) return retain_stack_block(object, caller);
  return is_class_that_counts(object) ? send_to_class<id, name_retain>(object) : object;
}

void release_uncounted(id object) {
  BATON_ASSERT_NO_LOCK_HELD();
  if (is_foreign_block(object)) return foreign_blocks.release(object);
  if (is_class_that_counts(object)) send_to_class<void, name_release>(object);
}

bool heeds_release(id uncounted_object) {
  return is_foreign_block(uncounted_object) || is_class_that_counts(uncounted_object);
}

}  // namespace baton
