// Marks for Apple's profiler. As on a system where nothing records them, they are never enabled.
#ifndef BATON_OS_SIGNPOST_H
#define BATON_OS_SIGNPOST_H
#pragma clang system_header

#include <os/log.h>

typedef uint64_t os_signpost_id_t;
#define OS_SIGNPOST_ID_NULL ((os_signpost_id_t)0)
#define OS_SIGNPOST_ID_INVALID ((os_signpost_id_t)~0)
#define OS_SIGNPOST_ID_EXCLUSIVE ((os_signpost_id_t)0xEEEEB0B5B2B2EEEE)

static __inline__ bool os_signpost_enabled(os_log_t log) { return false; }
static __inline__ os_signpost_id_t os_signpost_id_generate(os_log_t log) {
  return OS_SIGNPOST_ID_NULL;
}
#define os_signpost_id_make_with_pointer(log, pointer) \
  ((void)(pointer), os_signpost_id_generate(log))

// The message's arguments are checked, but not evaluated.
#define os_signpost_event_emit(log, identifier, name, ...)                     \
  ({                                                                           \
    (void)(identifier);                                                        \
    if (os_signpost_enabled(log)) baton_write_log(NULL, name " " __VA_ARGS__); \
  })
#define os_signpost_interval_begin os_signpost_event_emit
#define os_signpost_interval_end os_signpost_event_emit

#endif
