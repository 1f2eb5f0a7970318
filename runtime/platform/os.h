// What the runtime asks of an operating system. port.h lists the rest.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#pragma GCC visibility push(hidden)
namespace baton::os {

// Threads

// Sleeps while `word` holds `expected`. May return early. Not a cancellation point.
void wait_while_equal(std::atomic<std::uint32_t>& word, std::uint32_t expected);
// May wake more.
void wake_one(std::atomic<std::uint32_t>& word);
void wake_all(std::atomic<std::uint32_t>& word);
void yield();
// Not a cancellation point.
void sleep_microseconds(std::uint32_t microseconds);
std::uint64_t monotonic_milliseconds();
long this_threads_number();
// Whether that thread is waiting for something other than a processor. True if that is unknown.
bool is_asleep(long thread_number);

// Has `callback`, which is always the same function, run when this thread ends. A call made while
// the thread is already ending asks for one more run.
void call_at_thread_exit(void (*callback)());
void call_around_fork(void (*before)(), void (*in_parent)(), void (*in_child)());
void call_at_process_exit(void (*callback)());

// While one exists, no signal handler runs on this thread.
class SignalBlocker {
 public:
  SignalBlocker();
  SignalBlocker(const SignalBlocker&) = delete;
  SignalBlocker& operator=(const SignalBlocker&) = delete;
  ~SignalBlocker();  // NOLINT(performance-trivially-destructible): it is only on Windows.

 private:
  [[maybe_unused]] std::uint64_t previous_mask_[16];  // Room for any sigset_t.
};

// Whether this thread is running on a stack that it has set aside for signal handlers.
bool is_on_signal_stack();

// Keeps other threads out of the fork system call, though not out of its handlers. Calls nest.
// False, and holding nothing off, if that cannot be done or might mean waiting for this very
// thread.
bool hold_off_forks(bool is_forking);
void allow_forks();
std::uint64_t process_number();

// Memory for objects

// What allocate_memory() gives at no extra cost.
inline constexpr std::size_t default_alignment = 2 * sizeof(void*);
// Uninitialised memory of the C heap, or null.
void* allocate_memory(std::size_t size, std::size_t alignment);
// Like allocate_memory() at the default alignment, zeroed without touching fresh pages.
void* allocate_zeroed_memory(std::size_t size);
void free_memory(void* memory);

// Images

// The path of the program or library that holds `address`, which from now on is never unloaded.
// The caller frees the path. Null if there is no such image.
char* pin_image(const void* address);
// The same without pinning, for an address or for the system's handle of a library.
char* find_image_path(const void* address_or_handle);
// The same for any name that the system has for an image. Null if there is no such file.
char* resolve_image_path(const char* name);

// The function or variable that the program's images get when they import `name`, if that may be
// another library's although the runtime exports it too. Otherwise null.
void* find_interposable(const char* name);
// Whether that is another image's function. Only on ELF systems.
bool is_interposed(const char* name);

// A variable that libdispatch exports, as the image that holds `address` finds it, or null.
void* find_dispatch_variable(const char* name, const void* address);

// The first word of this thread's thread-local variables, in any image, that holds `value`; or
// null.
void* find_thread_local_word(const void* value);

// The process

// Null if the variable is unset or the process runs with raised privileges.
const char* environment_variable(const char* name);
void write_error(const char* text, std::size_t length);

// Backtraces. Each of these may wait for the system's loader, and manages without a heap.

// Fills `frames` with return addresses, innermost first, and returns how many.
std::size_t capture_backtrace(std::span<void*> frames);

// What is not known is null or empty.
struct CodePlace {
  const void* function = nullptr;
  const void* image_base = nullptr;
  char symbol[256] = "";
  char image[128] = "";  // The file's name, without its folder.
};
CodePlace locate_call(const void* return_address);

// Runs `report`, but aborts the process if that gets stuck.
void run_last_report(void (*report)());

// Checking tools that the user's program runs under.

struct Checkers {
  bool memory = false;             // ASan, LSan, MSan or Valgrind: it must see every free.
  bool instrumented = false;       // The runtime is built with it, and needs to tell it nothing.
  bool races = false;              // TSan: it sees no synchronisation but what is announced below.
  bool blind_to_assembly = false;  // It sees only the sends that take the miss path.
};
Checkers detect_checkers();
void announce_release(const void* address);
void announce_acquire(const void* address);
// Has a memory checker report `address` if it has been freed.
void check_not_freed(const void* address);

}  // namespace baton::os
#pragma GCC visibility pop
