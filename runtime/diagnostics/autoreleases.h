// Follows each autorelease until it is known to have been claimed or left in the pool.
#pragma once

namespace baton {

void print_pool_highwater();

}  // namespace baton
