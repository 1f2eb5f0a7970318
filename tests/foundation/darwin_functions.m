// Darwin's locks, atomic operations, clocks, logs, geometry and C functions.
#include <CommonCrypto/CommonCrypto.h>
#include <dlfcn.h>
#include <libkern/OSAtomic.h>
#include <libkern/OSByteOrder.h>
#include <mach/mach.h>
#include <os/lock.h>
#include <os/signpost.h>
#include <pthread/pthread.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <sys/xattr.h>

#include "support/witness.h"

static void call_block(void* block) { ((__bridge void (^)(void))block)(); }

static void on_threads(int count, void (^body)(void)) {
  TestThread* threads[count];
  for (int i = 0; i < count; i++) threads[i] = test_thread_start(call_block, (__bridge void*)body);
  for (int i = 0; i < count; i++) test_thread_join(threads[i]);
}

// Runs `body` in a child, and gives what that wrote to the standard error.
static NSString* errors_of(int* status, void (^body)(void)) {
  NSPipe* pipe = [NSPipe pipe];
  pid_t child = fork();
  if (child == 0) {
    dup2(pipe.fileHandleForWriting.fileDescriptor, STDERR_FILENO);
    body();
    _exit(0);
  }
  [pipe.fileHandleForWriting closeFile];
  NSData* bytes = [pipe.fileHandleForReading readDataToEndOfFile];
  CHECK_EQ(waitpid(child, status, 0), child);
  return [[NSString alloc] initWithData:bytes encoding:NSUTF8StringEncoding];
}

// Yielding inside the lock makes the others wait for it.
static void check_excludes(void (^lock)(void), void (^unlock)(void)) {
  __block int count = 0;
  on_threads(4, ^{
    for (int i = 0; i < 2000; i++) {
      lock();
      int seen = count;
      if (i % 200 == 0) test_yield();
      count = seen + 1;
      unlock();
    }
  });
  CHECK_EQ(count, 8000);
}

TEST(unfair_lock) {
  static os_unfair_lock lock = OS_UNFAIR_LOCK_INIT;
  check_excludes(
      ^{
        os_unfair_lock_lock(&lock);
      },
      ^{
        os_unfair_lock_unlock(&lock);
      });
  CHECK(os_unfair_lock_trylock(&lock));
  CHECK(!os_unfair_lock_trylock(&lock));
  os_unfair_lock_assert_owner(&lock);
  on_threads(1, ^{
    os_unfair_lock_assert_not_owner(&lock);
  });
  int status;
  errors_of(&status, ^{
    os_unfair_lock_unlock(&lock);
  });
  CHECK_EQ(status, 0);
  os_unfair_lock_unlock(&lock);
}

static bool aborts(NSString* message, void (^body)(os_unfair_lock_t lock)) {
  int status;
  NSString* errors = errors_of(&status, ^{
    body(&OS_UNFAIR_LOCK_INIT);
  });
  return WIFSIGNALED(status) && WTERMSIG(status) == SIGABRT && [errors containsString:message];
}

TEST(misused_unfair_lock) {
  CHECK(aborts(@"locked again", ^(os_unfair_lock_t lock) {
    os_unfair_lock_lock(lock);
    os_unfair_lock_lock(lock);
  }));
  CHECK(aborts(@"does not own", ^(os_unfair_lock_t lock) {
    os_unfair_lock_unlock(lock);
  }));
  CHECK(aborts(@"is not owned", ^(os_unfair_lock_t lock) {
    os_unfair_lock_assert_owner(lock);
  }));
  CHECK(aborts(@"is owned", ^(os_unfair_lock_t lock) {
    os_unfair_lock_lock(lock);
    os_unfair_lock_assert_not_owner(lock);
  }));
}

static NSString* logged(const char* mode, void (^body)(void)) {
  int status;
  NSString* errors = errors_of(&status, ^{
    setenv("OS_ACTIVITY_MODE", mode, 1);
    body();
  });
  CHECK_EQ(status, 0);
  NSMutableArray<NSString*>* messages = [NSMutableArray array];
  for (NSString* line in [errors componentsSeparatedByString:@"\n"]) {
    if (line.length)
      [messages addObject:[line substringFromIndex:NSMaxRange([line rangeOfString:@"] "])]];
  }
  return [messages componentsJoinedByString:@"|"];
}

TEST(log_levels) {
  os_log_t log = os_log_create("shop", "till");
  CHECK(log == os_log_create("shop", "till") && log != os_log_create("shop", "door"));
  void (^each_level)(void) = ^{
    os_log_debug(OS_LOG_DEFAULT, "debug");
    os_log_info(OS_LOG_DEFAULT, "info");
    os_log(log, "default");
    os_log_error(OS_LOG_DEFAULT, "error");
    os_log_fault(OS_LOG_DEFAULT, "fault");
    os_log_fault(OS_LOG_DISABLED, "never");
    os_signpost_interval_begin(log, os_signpost_id_generate(log), "never", "%d", 1);
    os_signpost_event_emit(log, OS_SIGNPOST_ID_EXCLUSIVE, "never");
  };
  CHECK_STR(logged("", each_level).UTF8String, "[shop:till] default|error|fault");
  CHECK_STR(logged("info", each_level).UTF8String, "info|[shop:till] default|error|fault");
  CHECK_STR(logged("debug", each_level).UTF8String, "debug|info|[shop:till] default|error|fault");
  CHECK_STR(logged("disable", each_level).UTF8String, "");
}

#define CHECK_LOGS(expected, ...)                         \
  CHECK_STR(logged("",                                    \
                   ^{                                     \
                     os_log(OS_LOG_DEFAULT, __VA_ARGS__); \
                   })                                     \
                .UTF8String,                              \
            expected)

TEST(log_formats) {
  CHECK_LOGS("a%n b 100% (null)", "%{public}s %{public}@ %d%% %@", "a%n", @"b", 100, nil);
  CHECK_LOGS("<private> <private> 3", "%{private}@ %{sensitive}f %d", @"pin", 1.5, 3);
  CHECK_LOGS("-5000000000 ff    7 7    ab 2.50", "%lld %hhx %*d %-4zu %.*s %.2f", -5000000000LL,
             (unsigned char)255, 4, 7, (size_t)7, 2, "abc", 2.5);
  CHECK_LOGS("YES false [2: No such file or directory]", "%{BOOL}d %{public, bool}d %{errno}d", 2,
             0, ENOENT);
  CHECK_LOGS("'01 FE' x", "%{public}.*P %c", 2, "\x01\xFE", 'x');
  CHECK_LOGS("[1: Operation not permitted] 1", "%m %d", errno = EPERM);
}

TEST(atomic_operations) {
  static volatile int32_t small;
  static volatile int64_t large = INT32_MAX;
  on_threads(4, ^{
    for (int i = 0; i < 5000; i++) {
      OSAtomicIncrement32(&small);
      OSAtomicAdd64Barrier(2, &large);
    }
  });
  CHECK_EQ(OSAtomicDecrement32Barrier(&small), 19999);
  CHECK_EQ(OSAtomicDecrement64(&large), INT32_MAX + 39999LL);
  CHECK(!OSAtomicCompareAndSwap32(0, 1, &small));
  CHECK(OSAtomicCompareAndSwap32Barrier(19999, 1, &small) && small == 1);
  void* volatile pointer = NULL;
  CHECK(OSAtomicCompareAndSwapPtrBarrier(NULL, "a", &pointer) && pointer);

  uint32_t bits = 0x3;
  CHECK_EQ(OSAtomicOr32Orig(0x4, &bits), 0x3);
  CHECK_EQ(OSAtomicAnd32Barrier(0x6, &bits), 0x6);
  CHECK_EQ(OSAtomicXor32(0x3, &bits), 0x5);
  uint8_t bytes[2] = {0, 0};
  CHECK(!OSAtomicTestAndSet(9, bytes) && bytes[1] == 0x40);
  CHECK(OSAtomicTestAndClearBarrier(9, bytes) && bytes[1] == 0);
}

TEST(spin_lock_and_queue) {
  static OSSpinLock lock = OS_SPINLOCK_INIT;
  check_excludes(
      ^{
        OSSpinLockLock(&lock);
      },
      ^{
        OSSpinLockUnlock(&lock);
      });

  struct Element {
    long value;
    void* link;
  } first, second;
  const size_t link = offsetof(struct Element, link);
  OSQueueHead queue = OS_ATOMIC_QUEUE_INIT;
  OSAtomicEnqueue(&queue, &first, link);
  OSAtomicEnqueue(&queue, &second, link);
  CHECK(OSAtomicDequeue(&queue, link) == &second);
  CHECK(OSAtomicDequeue(&queue, link) == &first);
  CHECK(!OSAtomicDequeue(&queue, link));
}

TEST(byte_orders) {
  uint8_t bytes[9] = {0};
  OSWriteBigInt32(bytes, 1, 0x01020304);
  CHECK(bytes[1] == 1 && bytes[4] == 4);
  CHECK_EQ(OSReadLittleInt16(bytes, 1), 0x0201);
  CHECK_EQ(OSReadBigInt64(bytes, 1), 0x0102030400000000);
  CHECK_EQ(OSSwapInt16(0x0102), 0x0201);
}

TEST(clocks) {
  mach_timebase_info_data_t base;
  CHECK_EQ(mach_timebase_info(&base), KERN_SUCCESS);
  uint64_t before = clock_gettime_nsec_np(CLOCK_UPTIME_RAW);
  uint64_t start = mach_absolute_time();
  CHECK_EQ(mach_wait_until(start + 2 * NSEC_PER_MSEC * base.denom / base.numer), KERN_SUCCESS);
  CHECK(clock_gettime_nsec_np(CLOCK_UPTIME_RAW) - before >= 2 * NSEC_PER_MSEC);
  CHECK(mach_continuous_time() > start);

  pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
  pthread_cond_t condition = PTHREAD_COND_INITIALIZER;
  const struct timespec interval = {0, 2 * NSEC_PER_MSEC};
  pthread_mutex_lock(&mutex);
  start = mach_absolute_time();
  CHECK_EQ(pthread_cond_timedwait_relative_np(&condition, &mutex, &interval), ETIMEDOUT);
  CHECK(mach_absolute_time() - start >= 2 * NSEC_PER_MSEC);
  pthread_mutex_unlock(&mutex);
}

static void check_own_thread(void) {
  uint64_t number;
  CHECK_EQ(pthread_threadid_np(NULL, &number), 0);
  CHECK_EQ(number, syscall(SYS_gettid));
  CHECK_EQ(pthread_mach_thread_np(pthread_self()), number);
  char* top = pthread_get_stackaddr_np(pthread_self());
  char* frame = __builtin_frame_address(0);
  CHECK(frame < top && frame > top - pthread_get_stacksize_np(pthread_self()));
}

TEST(threads) {
  CHECK(pthread_main_np());
  check_own_thread();
  on_threads(1, ^{
    CHECK(!pthread_main_np());
    check_own_thread();
    char name[32];
    CHECK_EQ(pthread_setname_np("a name that Linux finds too long"), 0);
    CHECK_EQ(pthread_getname_np(pthread_self(), name, sizeof name), 0);
    CHECK_STR(name, "a name that Lin");
    CHECK_EQ(pthread_setname_np(pthread_self(), "glibc's way"), 0);
  });
}

TEST(c_library) {
  char text[6];
  CHECK_EQ(strlcpy(text, "abc", sizeof text), 3);
  CHECK_EQ(strlcat(text, "defg", sizeof text), 7);
  CHECK_STR(text, "abcde");
  CHECK(strnstr(text, "cd", 4) == text + 2 && !strnstr(text, "cd", 3));
  CHECK(strcasestr(text, "DE") == text + 3);
  qsort_b(text, 5, 1, ^(const void* a, const void* b) {
    return *(const char*)b - *(const char*)a;
  });
  CHECK_STR(text, "edcba");

  char* grown = reallocf(strdup("kept"), 100);
  CHECK_STR(grown, "kept");
  free(grown);
  CHECK_STR(getprogname(), "darwin_functions");
  Dl_info symbol;
  CHECK(dladdr(dlsym(RTLD_DEFAULT, "NSLog"), &symbol));
  CHECK_STR(symbol.dli_sname, "NSLog");
}

TEST(exit_handler) {
  int status;
  NSString* errors = errors_of(&status, ^{
    pid_t child = getpid();
    atexit_b(^{
      fputs(child == getpid() ? "handled" : "", stderr);
      _exit(0);
    });
    exit(1);
  });
  CHECK(status == 0 && [errors isEqual:@"handled"]);
}

TEST(extended_attributes) {
  char path[] = "attributes-XXXXXX", value[4] = "";
  close(mkstemp(path));
  bool supported = setxattr(path, "user.linux", "", 0, 0) == 0;
  CHECK_EQ(setxattr(path, "com.example.age", "old", 3, 0, XATTR_CREATE | XATTR_NOFOLLOW),
           supported ? 0 : -1);
  if (supported) {
    CHECK_EQ(getxattr(path, "com.example.age", NULL, 9, 0, 0), 3);
    CHECK_EQ(getxattr(path, "user.com.example.age", value, sizeof value), 3);
    CHECK_STR(value, "old");
    CHECK_EQ(removexattr(path, "com.example.age", 0), 0);
    CHECK(getxattr(path, "com.example.age", value, sizeof value, 0, 0) == -1 && errno == ENOATTR);
  }
  unlink(path);
}

// The first bytes of the digests in the standards' examples.
TEST(digests) {
  unsigned char digest[CC_SHA512_DIGEST_LENGTH];
  CHECK_EQ(OSReadBigInt32(CC_MD5("abc", 3, digest), 0), 0x90015098);
  CHECK_EQ(OSReadBigInt32(CC_SHA1("abc", 3, digest), 0), 0xa9993e36);
  CHECK_EQ(OSReadBigInt32(CC_SHA224("abc", 3, digest), 0), 0x23097d22);
  CHECK_EQ(OSReadBigInt32(CC_SHA384("abc", 3, digest), 0), 0xcb00753f);
  CHECK_EQ(OSReadBigInt32(CC_SHA512("abc", 3, digest), 0), 0xddaf35a1);
  CHECK_EQ(OSReadBigInt32(CC_SHA256(NULL, 0, digest), 0), 0xe3b0c442);
  CC_SHA256_CTX context;
  CHECK(CC_SHA256_Init(&context) && CC_SHA256_Update(&context, "a", 1));
  CHECK(CC_SHA256_Update(&context, "bc", 2) && CC_SHA256_Final(digest, &context));
  CHECK_EQ(OSReadBigInt32(digest, 0), 0xba7816bf);
  CCHmac(kCCHmacAlgSHA256, "Jefe", 4, "what do ya want for nothing?", 28, digest);
  CHECK_EQ(OSReadBigInt32(digest, 0), 0x5bdcc146);
  CCHmac(kCCHmacAlgMD5, NULL, 0, NULL, 0, digest);
  CHECK_EQ(OSReadBigInt32(digest, 0), 0x74e6f729);
}

#define CHECK_RECT(rect, ...) CHECK(NSEqualRects(rect, (CGRect){__VA_ARGS__}))

TEST(geometry) {
  const CGRect flipped = CGRectMake(4, 6, -4, -2), other = CGRectMake(3, 5, 5, 5);
  CHECK_RECT(CGRectStandardize(flipped), {0, 4}, {4, 2});
  CHECK(CGRectGetMidX(flipped) == 2 && CGRectGetMaxY(flipped) == 6 && CGRectGetWidth(flipped) == 4);
  CHECK_RECT(CGRectIntersection(flipped, other), {3, 5}, {1, 1});
  CHECK_RECT(CGRectUnion(flipped, other), {0, 4}, {8, 6});
  CHECK_RECT(CGRectUnion(CGRectNull, other), {3, 5}, {5, 5});
  CHECK_RECT(CGRectInset(other, 1, 2), {4, 7}, {3, 1});
  CHECK_RECT(CGRectIntegral(CGRectMake(0.5, -0.5, 1, 1)), {0, -1}, {2, 2});
  CHECK(CGRectIsNull(CGRectInset(other, 3, 0)) && CGRectIsEmpty(CGRectZero) &&
        !CGRectIsNull(CGRectZero));
  CHECK(CGRectIntersectsRect(flipped, other) &&
        !CGRectIntersectsRect(other, CGRectOffset(other, 5, 0)));
  CHECK(CGRectIsNull(CGRectIntersection(other, CGRectOffset(other, 6, 0))));
  CHECK(CGRectContainsPoint(other, other.origin) && !CGRectContainsPoint(other, CGPointMake(8, 5)));
  CHECK(CGRectContainsRect(CGRectInfinite, other) && !CGRectContainsRect(other, flipped));
  CHECK(CGRectIsInfinite(CGRectInfinite) && !CGRectIsInfinite(other));
}
