// All that the runtime asks of an operating system. posix/ and windows/ each implement it.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <span>

namespace baton::os {

// Threads

// Sleeps while `word` holds `expected`. May return early. Not a cancellation point.
void wait_while_equal(std::atomic<std::uint32_t>& word, std::uint32_t expected);
void wake_one(std::atomic<std::uint32_t>& word);
void wake_all(std::atomic<std::uint32_t>& word);
void yield();
// Not a cancellation point.
void sleep_microseconds(std::uint32_t microseconds);
std::uint64_t monotonic_milliseconds();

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
  [[maybe_unused]] std::uint64_t previous_mask_ = 0;
};

// A full memory fence on every running thread of the process. Each returns false if the system
// lacks or refuses it, which may first happen long after it was enabled.
bool enable_process_barrier();
bool process_barrier();

// Memory for objects

// What allocate_block() gives at no extra cost.
inline constexpr std::size_t default_block_alignment = 2 * sizeof(void*);
// An uninitialised block of the C heap, or null.
void* allocate_block(std::size_t size, std::size_t alignment);
// Like allocate_block() at the default alignment, zeroed without touching fresh pages.
void* allocate_zeroed_block(std::size_t size);
void free_block(void* block);

// Images

// The path of the program or library that holds `address`, which from now on is never unloaded.
// The caller frees the path. Null if there is no such image.
char* pin_image(const void* address);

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
