// Where threads' stacks are, as Linux tells it.
#include <pthread.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "platform/linux/process_files.h"
#include "platform/posix/services.h"

namespace baton::os {

// A main thread that has ended is still counted, as a zombie.
bool is_last_thread() {
  char status[4096];
  read_process_file("/proc/self/status", status);
  const char* threads = std::strstr(status, "\nThreads:");
  return !threads || (std::strstr(status, "\nState:\tZ") &&
                      std::strtol(std::strchr(threads, ':') + 1, nullptr, 10) <= 2);
}

long this_threads_number() { return syscall(SYS_gettid); }

// The state follows the thread's name, which is in parentheses and may hold any character.
bool is_asleep(long thread_number) {
  char path[64], text[64];
  std::snprintf(path, sizeof path, "/proc/self/task/%ld/stat", thread_number);
  read_process_file(path, text);
  const char* end_of_name = std::strrchr(text, ')');
  return !end_of_name || std::strncmp(end_of_name, ") S", 3) == 0;
}

bool is_main_thread() { return this_threads_number() == getpid(); }

AddressRange find_this_threads_stack() {
  pthread_attr_t attributes;
  if (pthread_getattr_np(pthread_self(), &attributes) != 0) return {};
  void* lowest = nullptr;
  std::size_t size = 0;
  pthread_attr_getstack(&attributes, &lowest, &size);
  pthread_attr_destroy(&attributes);
  const std::uintptr_t end = reinterpret_cast<std::uintptr_t>(lowest) + size;
#ifndef __GLIBC__
  // musl gives only as much of the first stack as has grown so far.
  constexpr rlim_t room_below_stack = 128 << 20;
  if (rlimit limit{};
      is_main_thread() && end > room_below_stack && getrlimit(RLIMIT_STACK, &limit) == 0)
    size = std::max(size, static_cast<std::size_t>(std::min(limit.rlim_cur, room_below_stack)));
#endif
  return {end - size, end};
}

// For a thread that is waiting, that file ends with its stack pointer and its program counter.
std::uintptr_t find_stack_pointer(const ThreadPlace& thread) {
  char path[64], text[256];
  std::snprintf(path, sizeof path, "/proc/self/task/%ld/syscall", thread.number);
  read_process_file(path, text);
  if (char* last = std::strrchr(text, ' ')) *last = '\0';
  const char* field = std::strrchr(text, ' ');
  constexpr std::uintptr_t red_zone = 128;
  const std::uintptr_t pointer = field ? std::strtoul(field, nullptr, 16) - red_zone : 0;
  return thread.stack.contains(pointer) ? pointer : 0;
}

}  // namespace baton::os
