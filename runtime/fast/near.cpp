// The near library: a second set of the runtime's busiest functions, for the program alone. They
// keep their names inside a namespace, so that a debugger's breakpoint finds both.
#include "fast/near.h"

#include "../x86/callers.h"
#include "fast/accessors.h"
#include "fast/instances.h"
#include "fast/sends.h"

extern "C" void objc_msgSend_stret();

namespace baton::fast {
constinit layout::Link link;
}

namespace baton::near {

using namespace fast;

[[gnu::naked]] void objc_msgSend() { BATON_SEND(link); }
[[gnu::naked]] void objc_msgSend_stret() { BATON_SEND_STRET(link); }
layout::Code objc_msg_lookup_super(Super* super, Selector* selector) {
  return lookup_super(super, selector);
}

Object* objc_retain(Object* object) { return retain(object); }
Object* objc_retainBlock(Object* block) { return retain_block(block); }
[[gnu::noinline]] void objc_release(Object* object) { release(object); }
Object* objc_loadWeakRetained(Object** place) { return load_weak(place); }

// Keeps objc_storeStrong() without a stack frame.
[[gnu::noinline]] Object* release_and_return(Object* old, Object* value) {
  release(old);
  return opaque(value);
}

Object* objc_storeStrong(Object** place, Object* value) {
  Object* old = place ? *place : nullptr;
  if (!try_store(place, value)) [[unlikely]]
    return ::objc_storeStrong(place, value);
  if (!old || (is_counted(old) && owner_release(word_of(old)))) return value;
  return release_and_return(old, value);
}

Object* objc_autorelease(Object* object) { return autorelease(object, BATON_CALLER()); }
Object* objc_autoreleaseReturnValue(Object* object) {
  return autorelease_return(object, BATON_CALLER());
}
Object* objc_retainAutoreleaseReturnValue(Object* object) {
  return retain_autorelease_return(object, BATON_CALLER());
}

// lifetime/handoff.cpp explains the tests. An unusual site is noted one byte beyond itself.
Object* objc_retainAutoreleasedReturnValue(Object* object) {
  using Callers = x86::SystemVCallers;
  const Code site = BATON_CALLER();
  port::Thread& thread = this_thread();
  const Word distance = reinterpret_cast<Word>(thread.claim_site) - reinterpret_cast<Word>(site);
  if (distance > 1) [[likely]] {
    // A synthesized getter hands nothing off.
    if (!object) [[unlikely]]
      return object;
    if (thread.handed != object && is_counted(object) && retain_word(word_of(object))) [[likely]]
      return object;
    if (is_small(object)) return object;
  } else if (distance == 0) {
    Object** top = thread.top - 1;
    const auto own = reinterpret_cast<Code>(near::objc_retainAutoreleasedReturnValue);
    if (*top == object && Callers::usually_leads_to(Callers::direct_target(site), own)) [[likely]] {
      thread.claim_site = nullptr;
      thread.top = top;
      return object;
    }
  }
  BATON_JUMP ::objc_retainAutoreleasedReturnValue(object);
}

void* objc_autoreleasePoolPush() { return push_pool(); }
void objc_autoreleasePoolPop(void* token) { pop_pool(token); }

Object* objc_getProperty(Object* holder, Selector* selector, std::ptrdiff_t offset, bool atomic) {
  return get_property(holder, selector, offset, atomic, BATON_CALLER());
}
void objc_setProperty_atomic(Object* holder, Selector* selector, Object* value,
                             std::ptrdiff_t offset) {
  set_property<near::objc_release>(holder, selector, value, offset);
}

Object* objc_alloc(Object* receiver) { return alloc(receiver); }
Object* objc_alloc_init(Object* receiver) { return alloc_init<near::objc_msgSend>(receiver); }
Object* class_createInstance(Class* cls, std::size_t extra_bytes) {
  return create_instance(cls, extra_bytes);
}
Object* object_dispose(Object* object) { return dispose(object); }

}  // namespace baton::near

namespace baton {
#define BATON_NEAR(name) \
  {#name, reinterpret_cast<layout::Code>(near::name), reinterpret_cast<layout::Code>(::name)}
const fast::NearFunction near_functions[] = {
    BATON_NEAR(objc_msgSend),
    BATON_NEAR(objc_msgSend_stret),
    BATON_NEAR(objc_msg_lookup_super),
    BATON_NEAR(objc_retain),
    BATON_NEAR(objc_retainBlock),
    BATON_NEAR(objc_release),
    BATON_NEAR(objc_storeStrong),
    BATON_NEAR(objc_loadWeakRetained),
    BATON_NEAR(objc_autorelease),
    BATON_NEAR(objc_autoreleaseReturnValue),
    BATON_NEAR(objc_retainAutoreleaseReturnValue),
    BATON_NEAR(objc_retainAutoreleasedReturnValue),
    BATON_NEAR(objc_autoreleasePoolPush),
    BATON_NEAR(objc_autoreleasePoolPop),
    BATON_NEAR(objc_getProperty),
    BATON_NEAR(objc_setProperty_atomic),
    BATON_NEAR(objc_alloc),
    BATON_NEAR(objc_alloc_init),
    BATON_NEAR(class_createInstance),
    BATON_NEAR(object_dispose),
    {},
};
}  // namespace baton

extern "C"
    [[gnu::visibility("default")]] constinit const baton::fast::NearLibrary baton_near_library{
        baton::layout::version, &baton::fast::link, baton::near_functions};
