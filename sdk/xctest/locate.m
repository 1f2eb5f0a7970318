// The file and line of a failure that no macro saw, such as a timeout or an exception.
#import <dlfcn.h>
#import <execinfo.h>
#import <fcntl.h>
#import <link.h>
#import <spawn.h>
#import <sys/wait.h>

#import "internal.h"

NSData* xct_calls(void) {
  void* addresses[64];
  int count = backtrace(addresses, sizeof addresses / sizeof *addresses);
  return [[NSData alloc] initWithBytes:addresses length:(size_t)count * sizeof *addresses];
}

// An NSException's own list lacks the innermost calls, and @throw gives it none.
static char calls_key;

// Foundation also runs on libobjc2, which lacks this.
typedef id (*Preprocessor)(id);
__attribute__((weak)) Preprocessor objc_setExceptionPreprocessor(Preprocessor preprocessor);
static Preprocessor earlier_preprocessor;

NSData* xct_calls_at_throw(id thrown) { return objc_getAssociatedObject(thrown, &calls_key); }

static id note_throw(id thrown) {
  if (thrown && !xct_calls_at_throw(thrown)) {
    objc_setAssociatedObject(thrown, &calls_key, xct_calls(), OBJC_ASSOCIATION_RETAIN);
  }
  return earlier_preprocessor ? earlier_preprocessor(thrown) : thrown;
}

__attribute__((constructor)) static void watch_throws(void) {
  if (!objc_setExceptionPreprocessor) return;
  earlier_preprocessor = objc_setExceptionPreprocessor(note_throw);
}

static struct link_map* image_of(const void* address) {
  Dl_info symbol;
  struct link_map* image;
  return dladdr1(address, &symbol, (void**)&image, RTLD_DL_LINKMAP) ? image : NULL;
}

// NSTask would run the run loop, and with it the test's own callbacks.
static XCTSourceCodeLocation* ask_addr2line(const char* image, uintptr_t offset) {
  int ends[2];
  if (pipe2(ends, O_CLOEXEC) != 0) return nil;
  char address[32];
  snprintf(address, sizeof address, "%#" PRIxPTR, offset);
  char* const arguments[] = {"addr2line", "-e", (char*)image, address, NULL};
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
  posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
  pid_t child;
  bool started = posix_spawnp(&child, arguments[0], &actions, NULL, arguments, environ) == 0;
  posix_spawn_file_actions_destroy(&actions);
  close(ends[1]);

  char answer[PATH_MAX + 64] = "";
  (void)!TEMP_FAILURE_RETRY(read(ends[0], answer, sizeof answer - 1));
  close(ends[0]);
  if (started) TEMP_FAILURE_RETRY(waitpid(child, NULL, 0));

  char* colon = strrchr(answer, ':');
  int line = colon ? (int)strtol(colon + 1, NULL, 10) : 0;
  if (line <= 0) return nil;
  *colon = '\0';
  return xct_location(answer, line);
}

static XCTSourceCodeLocation* locate(const struct link_map* image, const void* code) {
  char program[32];
  snprintf(program, sizeof program, "/proc/%d/exe", getpid());
  return ask_addr2line(*image->l_name ? image->l_name : program, (uintptr_t)code - image->l_addr);
}

XCTSourceCodeLocation* xct_locate(NSData* calls) {
  XCTest* test = xct_current_test();
  while ([test isKindOfClass:XCTestSuite.class]) test = ((XCTestSuite*)test).tests.firstObject;
  const struct link_map* own = image_of((__bridge void*)test.class);
  if (!own) return nil;
  // The innermost may be code that the compiler made, which has no line.
  int tries = 3;
  for (NSUInteger i = 0; i < calls.length / sizeof(void*); i++) {
    const char* call = ((const char* const*)calls.bytes)[i] - 1;
    XCTSourceCodeLocation* location =
        image_of(call) == own && tries-- > 0 ? locate(own, call) : nil;
    if (location) return location;
  }
  SEL selector = xct_current_case().invocation.selector;
  const void* method = selector ? (void*)[test methodForSelector:selector] : NULL;
  return image_of(method) == own ? locate(own, method) : nil;
}
