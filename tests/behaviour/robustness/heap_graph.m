// The report of leaks, where it depends on the system: malloc's blocks, stacks and thread-locals.
#include <pthread.h>
#include <sched.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "tracked.h"

#if FOLLOWS_MALLOC
enum { SIZES = 300 };
static void** volatile blocks[SIZES];

// From a few words to a mapping of its own, with an object in the last word.
static void fill_blocks(void) {
  size_t words = 1;
  for (int i = 0; i < SIZES; i++, words += 1 + words / 32) {
    blocks[i] = calloc(words, sizeof(void*));
    blocks[i][words - 1] = [Tracked new];
  }
}

OUTPUT_TEST(blocks_of_every_size, "LEAKS: 0 objects alive.*globals still hold 300,") {
  fill_blocks();
}

// As glibc 2.43 lays out a block that has a mapping of huge pages to itself.
#ifdef __GLIBC__
OUTPUT_TEST(a_later_librarys_mapped_block, "LEAKS: 0 objects alive.*globals still hold 1,") {
  enum { WORDS = 1 << 16, HAS_HUGE_PAGES = 1, IS_MAPPING = 2 };
  size_t* words =
      mmap(NULL, WORDS * sizeof *words, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  CHECK(words != MAP_FAILED);
  words[0] = HAS_HUGE_PAGES;
  words[1] = (WORDS - 2) * sizeof *words | IS_MAPPING;
  words[WORDS - 2] = (size_t)[Tracked new];
  blocks[0] = (void**)&words[2];
}
#endif

// These are too large for glibc's caches, whose blocks seem to be in use.
OUTPUT_TEST(freed_blocks, "LEAKS: 20 objects alive.*globals still hold 20,") {
  enum { WORDS = 200 };
  for (int i = 0; i < 40; i++) {
    blocks[i] = calloc(WORDS, sizeof(void*));
    ((void* volatile*)blocks[i])[WORDS / 2] = [Tracked new];
  }
  for (int i = 0; i < 40; i += 2) free(blocks[i]);
}

static void* hold_an_object(void* barrier) {
  volatile id held = [Tracked new];
  pthread_barrier_wait(barrier);
  while (held) pause();
  return NULL;
}

static void start_holder(const pthread_attr_t* attributes) {
  static pthread_barrier_t barrier;
  pthread_t thread;
  CHECK(pthread_barrier_init(&barrier, NULL, 2) == 0 &&
        pthread_create(&thread, attributes, hold_an_object, &barrier) == 0);
  pthread_barrier_wait(&barrier);
}

// The block is a mapping of its own, and the next mapping tends to end where it starts.
OUTPUT_TEST(a_block_beside_a_thread, "LEAKS: 0 objects alive.*still hold 300, and stacks 1") {
  [[Tracked new] release];
  blocks[0] = calloc(1 << 20, sizeof(void*));
  start_holder(NULL);
  for (int i = 0; i < 300; i++) blocks[0][i] = [Tracked new];
}

// Objects fill the words before the stack, and one the word after it.
static void put_stack_in_block(size_t words_before) {
  enum { STACK_WORDS = 1 << 19 };
  void** block = calloc(words_before + STACK_WORDS + 1, sizeof(void*));
  pthread_attr_t attributes;
  CHECK(pthread_attr_init(&attributes) == 0 &&
        pthread_attr_setstack(&attributes, block + words_before, STACK_WORDS * sizeof(void*)) == 0);
  start_holder(&attributes);
  for (size_t i = 0; i < words_before; i++) block[i] = [Tracked new];
  block[words_before + STACK_WORDS] = [Tracked new];
  blocks[0] = block;
}

OUTPUT_TEST(a_stack_inside_a_block, "LEAKS: 0 objects alive.*still hold 5, and stacks 1") {
  put_stack_in_block(4);
}

OUTPUT_TEST(a_stack_that_starts_a_block, "LEAKS: 0 objects alive.*still hold 1, and stacks 1") {
  put_stack_in_block(0);
}
#else
OUTPUT_TEST(blocks_of_every_size, "blocks cannot be followed.*LEAKS: 1 object alive") {
  static void** volatile block;
  block = malloc(sizeof *block);
  *block = [Tracked new];
}
#endif

static _Thread_local id volatile threads_own;

OUTPUT_TEST(a_thread_local_variable, "LEAKS: 0 objects alive.*and stacks 1") {
  threads_own = [Tracked new];
}

// Points a global at an object, between what glibc would put around a block of four words.
static void imitate_block(volatile size_t words[6]) {
  static volatile size_t* volatile start;
  words[1] = words[5] = 4 * sizeof(size_t) + 1;
  start = &words[2];
  *start = (size_t)[Tracked new];
}

OUTPUT_TEST(thread_local_variables_that_look_like_a_block, "LEAKS: 0 objects alive.*and stacks 1") {
  static _Thread_local _Alignas(2 * sizeof(size_t)) volatile size_t words[6];
  imitate_block(words);
}

// With 32 bits, code and constants now and then spell an object's address by themselves.
OUTPUT_TEST(constants_that_look_like_a_block, "LEAKS: 1 object alive") {
  static const char constants[2 << 16] = {1};
  const uintptr_t page_size = (uintptr_t)getpagesize();
  void* page = (void*)(((uintptr_t)constants + page_size - 1) & -page_size);
  CHECK(mprotect(page, page_size, PROT_READ | PROT_WRITE) == 0);
  imitate_block(page);
}

__attribute__((noinline)) static void exit_while_holding(int megabytes_to_go) {
  volatile id frame[(1 << 20) / sizeof(id)];
  frame[0] = [Tracked new];
  if (megabytes_to_go == 0) exit(0);
  exit_while_holding(megabytes_to_go - 1);
  CHECK(!frame[0]);
}

OUTPUT_TEST(a_stack_that_has_grown, "LEAKS: 0 objects alive.*and stacks 3") {
  [[Tracked new] release];
  exit_while_holding(2);
}

static bool is_holding;

static void* hold_and_spin(void* unused) {
  volatile id held = [Tracked new];
  __atomic_store_n(&is_holding, true, __ATOMIC_SEQ_CST);
  while (held) continue;
  return NULL;
}

// The system does not tell the stack pointer of such a thread.
static void start_spinner(void* (*body)(void*), void* stack, size_t stack_size) {
  pthread_attr_t attributes;
  pthread_t thread;
  [[Tracked new] release];
  CHECK(pthread_attr_init(&attributes) == 0 &&
        (!stack || pthread_attr_setstack(&attributes, stack, stack_size) == 0) &&
        pthread_create(&thread, &attributes, body, NULL) == 0);
  while (!__atomic_load_n(&is_holding, __ATOMIC_SEQ_CST)) sched_yield();
}

OUTPUT_TEST(the_top_page_of_a_running_stack, "LEAKS: 0 objects alive.*and stacks 1") {
  start_spinner(hold_and_spin, NULL, 0);
}

enum { OWN_STACK_SIZE = 1 << 18 };

// It starts and ends a little way into a page, and nothing else leads to it.
static void* map_own_stack(void) {
  char* mapping =
      mmap(NULL, OWN_STACK_SIZE + 4096, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  CHECK(mapping != MAP_FAILED);
  return mapping + 192;
}

OUTPUT_TEST(the_bottom_page_of_a_running_stack, "LEAKS: 0 objects alive.*and stacks 2") {
  id* stack = map_own_stack();
  stack[0] = [Tracked new];
  start_spinner(hold_and_spin, stack, OWN_STACK_SIZE);
}

// glibc keeps most of these in blocks.
#if FOLLOWS_MALLOC
static void* hold_under_keys(void* unused) {
  for (int i = 0; i < 120; i++) {
    pthread_key_t key;
    CHECK(pthread_key_create(&key, NULL) == 0 && pthread_setspecific(key, [Tracked new]) == 0);
  }
  return hold_and_spin(NULL);
}

OUTPUT_TEST(specific_values_of_a_thread, "LEAKS: 0 objects alive.*and stacks 121") {
  start_spinner(hold_under_keys, map_own_stack(), OWN_STACK_SIZE);
}
#endif

static void* snapshot_and_exit(void* unused) {
  volatile id held = [Tracked new];
  CHECK(objc_writeHeapSnapshot_np(SNAPSHOT));
  exit(!held);
}

// As small as musl makes one by default.
OUTPUT_TEST(from_a_small_stack, "LEAKS: 0 objects alive.*and stacks 1") {
  pthread_attr_t attributes;
  pthread_t thread;
  CHECK(pthread_attr_init(&attributes) == 0 &&
        pthread_attr_setstacksize(&attributes, 128 << 10) == 0 &&
        pthread_create(&thread, &attributes, snapshot_and_exit, NULL) == 0);
  pthread_join(thread, NULL);
}
