// The logs of <os/log.h>.
#import <os/log.h>

#import "log_format.h"

@interface BatonLog : NSObject <OS_os_log>
// What each message starts with.
@property (nonatomic, copy) NSString* prefix;
@end

@implementation BatonLog
@end

static BatonLog* log_with_prefix(NSString* prefix) {
  static NSMutableDictionary<NSString*, BatonLog*>* logs;
  @synchronized(BatonLog.class) {
    if (!logs) logs = [NSMutableDictionary new];
    if (!logs[prefix]) {
      logs[prefix] = [BatonLog new];
      logs[prefix].prefix = prefix;
    }
    return logs[prefix];
  }
}

// Callers in C have no autorelease pool.
os_log_t os_log_create(const char* subsystem, const char* category) {
  @autoreleasepool {
    return log_with_prefix([NSString stringWithFormat:@"[%s:%s] ", subsystem, category]);
  }
}

void* baton_default_log(void) {
  static void* log;
  static dispatch_once_t once;
  dispatch_once(&once, ^{
    int error = errno;
    @autoreleasepool {
      log = (__bridge void*)log_with_prefix(@"");
    }
    errno = error;
  });
  return log;
}

bool os_log_type_enabled(os_log_t log, os_log_type_t type) {
  const char* mode = getenv("OS_ACTIVITY_MODE") ?: "";
  if (!log || strcmp(mode, "disable") == 0) return false;
  if (strcmp(mode, "debug") == 0) return true;
  return type == OS_LOG_TYPE_INFO ? strcmp(mode, "info") == 0 : type != OS_LOG_TYPE_DEBUG;
}

void baton_write_log(os_log_t log, const char* format, ...) {
  int error = errno;
  va_list arguments;
  va_start(arguments, format);
  @autoreleasepool {
    NSLog(@"%@%@", ((BatonLog*)log).prefix, baton_format_log(format, &arguments, error));
  }
  va_end(arguments);
  errno = error;
}
