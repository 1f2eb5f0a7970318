// How per-thread variables are stored.
#pragma once

#ifdef _WIN32
#define BATON_THREAD_LOCAL constinit thread_local
#else
// Initial-exec needs no call. Such variables must stay small, or dlopen of the runtime fails.
#define BATON_THREAD_LOCAL [[gnu::tls_model("initial-exec")]] constinit thread_local
#endif
