// A signal handler counts and sends while its own thread is changing methods, or forking.
#include <objc/message.h>
#include <pthread.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#include "answers.h"
#include "contention.h"

@interface Asked : Tracked
@end
@implementation Asked
- (int)number {
  return 1;
}
@end

static id object;
static int handled, stop;
static pthread_t target;

static bool is_an_answer(IMP code) {
  const int answer = ((int (*)(id, SEL))code)(object, @selector(number));
  return answer == 1 || answer == 2;
}

static void count_and_send(int number) {
  objc_release(objc_retain(object));
  id receiver = object;
  CHECK(is_an_answer(code_to_send(&receiver, @selector(number))));
  CHECK(is_an_answer(objc_msg_lookup(object, @selector(number))));
  CHECK(is_an_answer(objc_msg_lookup_sender(&receiver, @selector(number), nil)->method));
  SHARED_ADD(handled, 1);
}

static void keep_signalling(void* unused) {
  while (!SHARED_LOAD(stop)) {
    CHECK_EQ(pthread_kill(target, SIGUSR1), 0);
    usleep(50);
  }
}

static void interrupt(void (*step)(int), int signals) {
  object = [Asked new];
  count_and_send(0);
  handled = stop = 0;
  target = pthread_self();
  const struct sigaction action = {.sa_handler = count_and_send, .sa_flags = SA_RESTART};
  CHECK_EQ(sigaction(SIGUSR1, &action, NULL), 0);
  TestThread* thread = test_thread_start(keep_signalling, NULL);
  for (int i = 0; SHARED_LOAD(handled) < signals; i++) step(i);
  SHARED_STORE(stop, 1);
  test_thread_join(thread);
  CHECK_EQ(count_of(object), 1);
  objc_release(object);
}

static void change_methods(int round) {
  class_replaceMethod([Asked class], @selector(number), round % 2 ? (IMP)answer_1 : (IMP)answer_2,
                      NULL);
  // This one makes the runtime think again about how the class is counted.
  Method dealloc = class_getInstanceMethod([Tracked class], @selector(dealloc));
  method_setImplementation(dealloc, method_getImplementation(dealloc));
  char name[32];
  snprintf(name, sizeof name, "added%d", round % 2000);
  class_addMethod([Tracked class], sel_registerName(name), (IMP)answer_1, "i@:");
}

TEST(while_methods_change) { interrupt(change_methods, 1000); }

static void change_superclass(int round) {
  static Class between;
  if (!between) between = make_subclass([Tracked class], "Between");
  class_setSuperclass([Asked class], round % 2 ? between : [Tracked class]);
}

TEST(while_the_superclass_changes) { interrupt(change_superclass, 500); }

static void fork_and_wait(int round) {
  const pid_t child = fork();
  if (child == 0) _exit(0);
  CHECK_EQ(waitpid(child, NULL, 0), child);
}

TEST(while_the_thread_forks) { interrupt(fork_and_wait, 300); }
