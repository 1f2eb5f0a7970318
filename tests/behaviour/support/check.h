// The harness of the behaviour tests. It needs only C, so that every target can run them.
//
// A program holds any number of TEST blocks; it runs them in order, or only the one named by its
// argument. A FATAL_TEST runs in a process of its own, which must fail and print a match for the
// CMake regular expression. CMake finds those by reading the source, so each starts a line.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

void test_register(const char* name, void (*body)(void), bool only_by_name);
__attribute__((noreturn)) void test_fail(const char* file, int line, const char* condition);
void test_check_equal(const char* file, int line, const char* text, long long actual,
                      long long expected);
void test_check_string(const char* file, int line, const char* text, const char* actual,
                       const char* expected);

typedef struct TestThread TestThread;
TestThread* test_thread_start(void (*body)(void*), void* argument);
void test_thread_join(TestThread* thread);
void test_sleep_ms(unsigned milliseconds);
void test_yield(void);

// The next number of a seeded sequence.
uint32_t test_random(uint64_t* state);

#ifdef __cplusplus
}
#endif

#define TEST_DEFINE(name, only_by_name)                            \
  static void test_##name(void);                                   \
  __attribute__((constructor)) static void register_##name(void) { \
    test_register(#name, test_##name, only_by_name);               \
  }                                                                \
  static void test_##name(void)

#define TEST(name) TEST_DEFINE(name, false)
#define FATAL_TEST(name, message_pattern) TEST_DEFINE(name, true)
// Like FATAL_TEST, but the process must succeed.
#define OUTPUT_TEST(name, message_pattern) TEST_DEFINE(name, true)

#define CHECK(...) ((__VA_ARGS__) ? (void)0 : test_fail(__FILE__, __LINE__, #__VA_ARGS__))
#define CHECK_EQ(actual, expected) \
  test_check_equal(__FILE__, __LINE__, #actual, (long long)(actual), (long long)(expected))
#define CHECK_STR(actual, expected) test_check_string(__FILE__, __LINE__, #actual, actual, expected)

// Counters and flags that threads share.
#define SHARED_LOAD(variable) __atomic_load_n(&(variable), __ATOMIC_SEQ_CST)
#define SHARED_STORE(variable, value) __atomic_store_n(&(variable), value, __ATOMIC_SEQ_CST)
#define SHARED_ADD(variable, value) __atomic_add_fetch(&(variable), value, __ATOMIC_SEQ_CST)
#define WAIT_UNTIL(condition) \
  while (!(condition)) test_yield()
