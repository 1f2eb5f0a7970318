// Darwin's logging. Messages go where NSLog's go.
#ifndef BATON_OS_LOG_H
#define BATON_OS_LOG_H
#pragma clang system_header

#include <os/base.h>
#ifdef __OBJC__
#import <Foundation/NSObject.h>
#endif

__BEGIN_DECLS

// A log lasts as long as the program, so it does not matter whether a file counts references to it.
#ifdef __OBJC__
@protocol OS_os_log <NSObject>
@end
typedef NSObject<OS_os_log>* os_log_t;
#define BATON_LOG_RETAINED __attribute__((ns_returns_retained))
#else
typedef struct os_log_s* os_log_t;
#define BATON_LOG_RETAINED
#endif

typedef enum : uint8_t {
  OS_LOG_TYPE_DEFAULT = 0x00,
  OS_LOG_TYPE_INFO = 0x01,
  OS_LOG_TYPE_DEBUG = 0x02,
  OS_LOG_TYPE_ERROR = 0x10,
  OS_LOG_TYPE_FAULT = 0x11,
} os_log_type_t;

#if __has_feature(objc_arc)
#define OS_LOG_DEFAULT ((__bridge os_log_t)baton_default_log())
#else
#define OS_LOG_DEFAULT ((os_log_t)baton_default_log())
#endif
#define OS_LOG_DISABLED ((os_log_t)NULL)
#define OS_LOG_CATEGORY_POINTS_OF_INTEREST "PointsOfInterest"

/// Gives the same log for the same names.
os_log_t os_log_create(const char* subsystem, const char* category) BATON_LOG_RETAINED;
/// Messages of the types info and debug are dropped, unless OS_ACTIVITY_MODE is "info" or "debug".
bool os_log_type_enabled(os_log_t log, os_log_type_t type);
#define os_log_info_enabled(log) os_log_type_enabled(log, OS_LOG_TYPE_INFO)
#define os_log_debug_enabled(log) os_log_type_enabled(log, OS_LOG_TYPE_DEBUG)

#define os_log_with_type(log, type, format, ...)            \
  ({                                                        \
    os_log_t baton_log = (log);                             \
    os_log_type_t baton_type = (type);                      \
    if (os_log_type_enabled(baton_log, baton_type))         \
      baton_write_log(baton_log, "" format, ##__VA_ARGS__); \
  })
#define os_log(log, ...) os_log_with_type(log, OS_LOG_TYPE_DEFAULT, __VA_ARGS__)
#define os_log_info(log, ...) os_log_with_type(log, OS_LOG_TYPE_INFO, __VA_ARGS__)
#define os_log_debug(log, ...) os_log_with_type(log, OS_LOG_TYPE_DEBUG, __VA_ARGS__)
#define os_log_error(log, ...) os_log_with_type(log, OS_LOG_TYPE_ERROR, __VA_ARGS__)
#define os_log_fault(log, ...) os_log_with_type(log, OS_LOG_TYPE_FAULT, __VA_ARGS__)

// For the macros above.
void* baton_default_log(void);
void baton_write_log(os_log_t log, const char* format, ...) __attribute__((format(os_log, 2, 3)));

__END_DECLS

#endif
