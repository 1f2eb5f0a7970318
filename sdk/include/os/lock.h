// A small lock that knows its owner. Misuse ends the program with a message.
#ifndef BATON_OS_LOCK_H
#define BATON_OS_LOCK_H
#pragma clang system_header

#include <os/base.h>

__BEGIN_DECLS

typedef struct os_unfair_lock_s {
  uint32_t _os_unfair_lock_opaque;
} os_unfair_lock, *os_unfair_lock_t;

#ifdef __cplusplus
#define OS_UNFAIR_LOCK_INIT (os_unfair_lock{})
#else
#define OS_UNFAIR_LOCK_INIT ((os_unfair_lock){0})
#endif
#define OS_LOCK_API_VERSION 20160309
#define OS_UNFAIR_LOCK_AVAILABILITY

void os_unfair_lock_lock(os_unfair_lock_t lock);
bool os_unfair_lock_trylock(os_unfair_lock_t lock);
void os_unfair_lock_unlock(os_unfair_lock_t lock);
void os_unfair_lock_assert_owner(const os_unfair_lock* lock);
void os_unfair_lock_assert_not_owner(const os_unfair_lock* lock);

__END_DECLS

#endif
