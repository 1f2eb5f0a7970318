// Autorelease pools for GCD's worker threads, which libdispatch asks for through two hooks.
#pragma once

namespace baton {

// Sets the hooks that the image at `address` sees, unless the program has set them. A null address
// stands for the runtime itself. Locks: none held.
void offer_worker_pools(const void* address);

}  // namespace baton
