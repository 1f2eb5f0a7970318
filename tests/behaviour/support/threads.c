#include <stdlib.h>

#include "check.h"

#ifdef _WIN32
#include <windows.h>
#else
#include <pthread.h>
#include <sched.h>
#include <unistd.h>
#endif

struct TestThread {
  void (*body)(void*);
  void* argument;
#ifdef _WIN32
  HANDLE handle;
#else
  pthread_t handle;
#endif
};

#ifdef _WIN32
static DWORD WINAPI run(void* thread) {
#else
static void* run(void* thread) {
#endif
  ((TestThread*)thread)->body(((TestThread*)thread)->argument);
  return 0;
}

TestThread* test_thread_start(void (*body)(void*), void* argument) {
  TestThread* thread = malloc(sizeof *thread);
  CHECK(thread);
  thread->body = body;
  thread->argument = argument;
#ifdef _WIN32
  thread->handle = CreateThread(NULL, 0, run, thread, 0, NULL);
  CHECK(thread->handle);
#else
  CHECK_EQ(pthread_create(&thread->handle, NULL, run, thread), 0);
#endif
  return thread;
}

#ifdef _WIN32
void test_thread_join(TestThread* thread) {
  CHECK_EQ(WaitForSingleObject(thread->handle, INFINITE), WAIT_OBJECT_0);
  CloseHandle(thread->handle);
  free(thread);
}
void test_sleep_ms(unsigned milliseconds) { Sleep(milliseconds); }
void test_yield(void) { SwitchToThread(); }
#else
void test_thread_join(TestThread* thread) {
  CHECK_EQ(pthread_join(thread->handle, NULL), 0);
  free(thread);
}
void test_sleep_ms(unsigned milliseconds) { usleep(milliseconds * 1000); }
void test_yield(void) { sched_yield(); }
#endif
