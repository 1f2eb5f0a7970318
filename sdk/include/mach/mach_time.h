// Mach's clocks. A tick is a nanosecond.
#ifndef BATON_MACH_TIME_H
#define BATON_MACH_TIME_H
#pragma clang system_header

#include <stdint.h>
#include <sys/cdefs.h>

__BEGIN_DECLS

typedef int kern_return_t;
#define KERN_SUCCESS 0
#define KERN_ABORTED 14

typedef struct mach_timebase_info {
  uint32_t numer;
  uint32_t denom;
} mach_timebase_info_data_t, *mach_timebase_info_t;

kern_return_t mach_timebase_info(mach_timebase_info_t info);

/// These stop while the machine is suspended.
uint64_t mach_absolute_time(void);
uint64_t mach_approximate_time(void);
/// These go on.
uint64_t mach_continuous_time(void);
uint64_t mach_continuous_approximate_time(void);

/// Sleeps until mach_absolute_time() reaches `deadline`. A signal makes it give KERN_ABORTED.
kern_return_t mach_wait_until(uint64_t deadline);

__END_DECLS

#endif
