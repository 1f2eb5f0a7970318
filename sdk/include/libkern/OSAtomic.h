// Darwin's older atomic operations. They are in line, so ThreadSanitizer sees them.
#ifndef BATON_LIBKERN_OSATOMIC_H
#define BATON_LIBKERN_OSATOMIC_H
#pragma clang system_header

#include <os/base.h>
#include <sched.h>
#include <time.h>

typedef int64_t OSAtomic_int64_aligned64_t __attribute__((aligned(8)));

// Each operation comes twice: NAME orders nothing, and NAMEBarrier everything.
#define BATON_ATOMIC(Result, name, parameters, value) \
  static __inline__ Result name parameters {          \
    const int order = __ATOMIC_RELAXED;               \
    return value;                                     \
  }                                                   \
  static __inline__ Result name##Barrier parameters { \
    const int order = __ATOMIC_SEQ_CST;               \
    return value;                                     \
  }

// These give the new value.
#define BATON_ARITHMETIC(bits, Type)                                          \
  BATON_ATOMIC(Type, OSAtomicAdd##bits, (Type amount, volatile Type * value), \
               __atomic_add_fetch(value, amount, order))                      \
  BATON_ATOMIC(Type, OSAtomicIncrement##bits, (volatile Type * value),        \
               __atomic_add_fetch(value, 1, order))                           \
  BATON_ATOMIC(Type, OSAtomicDecrement##bits, (volatile Type * value),        \
               __atomic_sub_fetch(value, 1, order))
BATON_ARITHMETIC(32, int32_t)
BATON_ARITHMETIC(64, int64_t)

// These give the new value, or with Orig the old one.
#define BATON_LOGIC(name, new_value, old_value)                                            \
  BATON_ATOMIC(int32_t, OSAtomic##name##32, (uint32_t mask, volatile uint32_t* value),     \
               (int32_t)new_value(value, mask, order))                                     \
  BATON_ATOMIC(int32_t, OSAtomic##name##32Orig, (uint32_t mask, volatile uint32_t* value), \
               (int32_t)old_value(value, mask, order))
BATON_LOGIC(Or, __atomic_or_fetch, __atomic_fetch_or)
BATON_LOGIC(And, __atomic_and_fetch, __atomic_fetch_and)
BATON_LOGIC(Xor, __atomic_xor_fetch, __atomic_fetch_xor)

#define BATON_SWAP(name, Type)                                                                   \
  BATON_ATOMIC(bool, OSAtomicCompareAndSwap##name, (Type old, Type with, Type volatile * value), \
               __atomic_compare_exchange_n(value, &old, with, false, order, order))
BATON_SWAP(32, int32_t)
BATON_SWAP(64, int64_t)
BATON_SWAP(Int, int)
BATON_SWAP(Long, long)
BATON_SWAP(Ptr, void*)

// These give the old bit. Bit 0 is the highest of the first byte.
#define BATON_BYTE ((volatile uint8_t*)bits + (bit >> 3))
#define BATON_MASK (0x80 >> (bit & 7))
BATON_ATOMIC(bool, OSAtomicTestAndSet, (uint32_t bit, volatile void* bits),
             (__atomic_fetch_or(BATON_BYTE, (uint8_t)BATON_MASK, order) & BATON_MASK) != 0)
BATON_ATOMIC(bool, OSAtomicTestAndClear, (uint32_t bit, volatile void* bits),
             (__atomic_fetch_and(BATON_BYTE, (uint8_t)~BATON_MASK, order) & BATON_MASK) != 0)

#undef BATON_ATOMIC
#undef BATON_ARITHMETIC
#undef BATON_LOGIC
#undef BATON_SWAP
#undef BATON_BYTE
#undef BATON_MASK

static __inline__ void OSMemoryBarrier(void) { __atomic_thread_fence(__ATOMIC_SEQ_CST); }

typedef int32_t OSSpinLock;
#define OS_SPINLOCK_INIT 0

static __inline__ bool OSSpinLockTry(volatile OSSpinLock* lock) {
  // Acquire, paired with the release in OSSpinLockUnlock().
  return __atomic_exchange_n(lock, -1, __ATOMIC_ACQUIRE) == 0;
}

static __inline__ void OSSpinLockLock(volatile OSSpinLock* lock) {
  int yields = 0;
  while (!OSSpinLockTry(lock)) {
    // Only sleeping lets an owner of a lower priority run.
    const struct timespec moment = {0, 50000};
    if (yields == 100) {
      nanosleep(&moment, NULL);
    } else {
      yields++;
      sched_yield();
    }
  }
}

static __inline__ void OSSpinLockUnlock(volatile OSSpinLock* lock) {
  // Release, paired with the acquire in OSSpinLockTry().
  __atomic_store_n(lock, 0, __ATOMIC_RELEASE);
}

// Last in, first out. Each element has room for a pointer at `offset`.
typedef volatile struct {
  void* opaque1;
  OSSpinLock opaque2;
} OSQueueHead;
#define OS_ATOMIC_QUEUE_INIT {NULL, 0}

static __inline__ void OSAtomicEnqueue(OSQueueHead* queue, void* element, size_t offset) {
  OSSpinLockLock(&queue->opaque2);
  *(void**)((char*)element + offset) = queue->opaque1;
  queue->opaque1 = element;
  OSSpinLockUnlock(&queue->opaque2);
}

static __inline__ void* OSAtomicDequeue(OSQueueHead* queue, size_t offset) {
  OSSpinLockLock(&queue->opaque2);
  void* element = queue->opaque1;
  if (element) queue->opaque1 = *(void**)((char*)element + offset);
  OSSpinLockUnlock(&queue->opaque2);
  return element;
}

#endif
