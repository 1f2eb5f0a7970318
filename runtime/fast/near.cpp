// The near library: a second set of the runtime's busiest functions, for the program alone. They
// keep their names inside a namespace, so that a debugger's breakpoint finds both.
#define BATON_OUTSIDE_LIBRARY

#include "fast/near.h"

#include "../x86/callers.h"
#include "fast/entries.h"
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
Object* objc_retainBlock(Object* block) {
  return try_retain_block(block) ? block : ::objc_retainBlock(block);
}
[[gnu::noinline]] void objc_release(Object* object) { release<::objc_release>(object); }
Object* objc_loadWeakRetained(Object** place) { return load_weak<::objc_loadWeakRetained>(place); }
Object* objc_storeStrong(Object** place, Object* value) {
  return store_strong<::objc_storeStrong, ::objc_release>(place, value);
}

Object* objc_autorelease(Object* object) { return autorelease(object, BATON_RETURN_ADDRESS()); }
Object* objc_autoreleaseReturnValue(Object* object) {
  return autorelease_return(object, BATON_RETURN_ADDRESS());
}
Object* objc_retainAutoreleaseReturnValue(Object* object) {
  return retain_autorelease_return(object, BATON_RETURN_ADDRESS());
}
Object* objc_retainAutoreleasedReturnValue(Object* object) {
  if (try_claim<x86::SystemVCallers>(object, BATON_RETURN_ADDRESS(),
                                     near::objc_retainAutoreleasedReturnValue)) [[likely]]
    return object;
  return ::objc_retainAutoreleasedReturnValue(object);
}

void* objc_autoreleasePoolPush() { return push_pool<::objc_autoreleasePoolPush>(); }
void objc_autoreleasePoolPop(void* token) { pop_pool<::objc_autoreleasePoolPop>(token); }

Object* objc_getProperty(Object* holder, Selector* selector, std::ptrdiff_t offset, bool atomic) {
  return get_property(holder, selector, offset, atomic, BATON_RETURN_ADDRESS());
}
void objc_setProperty_atomic(Object* holder, Selector* selector, Object* value,
                             std::ptrdiff_t offset) {
  set_property<near::objc_release>(holder, selector, value, offset);
}

Object* objc_alloc(objc_class* cls) { return alloc<::objc_alloc>(cls); }
Object* objc_alloc_init(objc_class* cls) {
  return alloc_init<::objc_alloc_init>(cls, reinterpret_cast<Getter>(near::objc_msgSend));
}
Object* class_createInstance(objc_class* cls, std::size_t extra_bytes) {
  return create_instance<::class_createInstance>(cls, extra_bytes);
}
Object* object_dispose(Object* object) { return dispose<::object_dispose>(object); }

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
