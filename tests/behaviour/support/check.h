// The harness of the behaviour tests. It needs only C, so that every target can run them.
//
// A program holds any number of tests, in any of its files. It runs every TEST in order, or only
// the test that its argument names. The other kinds get a process each.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

void test_register(const char* name, void (*body)(void), const char* record);
__attribute__((noreturn)) void test_skip(const char* reason);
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

// The record stays in the program, where list_tests.cmake finds it.
#define TEST_DEFINE(kind, name, text)                                                 \
  static void test_##name(void);                                                      \
  __attribute__((constructor)) static void register_##name(void) {                    \
    test_register(#name, test_##name, "\nBATON_TEST " #kind " " #name " " text "\n"); \
  }                                                                                   \
  static void test_##name(void)

#define TEST(name) TEST_DEFINE(shared, name, "")
// The process must fail, and print a match for the CMake regular expression.
#define FATAL_TEST(name, message_pattern) TEST_DEFINE(fatal, name, message_pattern)
// Like FATAL_TEST, but the process must succeed.
#define OUTPUT_TEST(name, message_pattern) TEST_DEFINE(output, name, message_pattern)
#define LONE_TEST(name) TEST_DEFINE(lone, name, "")

// For any kind but TEST, which shares its verdict with others.
#define SKIP_UNLESS(condition, reason) ((condition) ? (void)0 : test_skip(reason))
// Stands in for tests that the preprocessor leaves out.
#define SKIPPED_TEST(name, reason) \
  LONE_TEST(name) { test_skip(reason); }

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
