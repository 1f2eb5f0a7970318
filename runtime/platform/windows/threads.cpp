// Waiting and thread exit on Windows.
#include <windows.h>

#include <cstdlib>
#include <utility>

#include "platform/port.h"
#include "platform/thread_local.h"

namespace baton::os {
namespace {

BATON_THREAD_LOCAL void (*exit_callback)() = nullptr;

// Runs where the destructors of thread_local variables do. A fiber-local callback would also run
// when a fiber is deleted, while its thread lives on.
void NTAPI on_thread_event(void*, DWORD event, void*) {
  if (event != DLL_THREAD_DETACH) return;
  while (exit_callback) std::exchange(exit_callback, nullptr)();
}

// The C++ runtime's own callback, in .CRT$XLD, comes first: a destructor may autorelease.
[[gnu::used, gnu::section(".CRT$XLY")]] const PIMAGE_TLS_CALLBACK thread_callback = on_thread_event;

}  // namespace

void wait_while_equal(std::atomic<std::uint32_t>& word, std::uint32_t expected) {
  WaitOnAddress(&word, &expected, sizeof expected, INFINITE);
}

void wake_one(std::atomic<std::uint32_t>& word) { WakeByAddressSingle(&word); }

void wake_all(std::atomic<std::uint32_t>& word) { WakeByAddressAll(&word); }

void yield() { SwitchToThread(); }

void sleep_microseconds(std::uint32_t microseconds) { Sleep(microseconds / 1000 + 1); }

std::uint64_t monotonic_milliseconds() { return GetTickCount64(); }

long this_threads_number() { return static_cast<long>(GetCurrentThreadId()); }

bool is_asleep(long) { return true; }

void call_at_thread_exit(void (*callback)()) { exit_callback = callback; }

void call_at_process_exit(void (*callback)()) { std::atexit(callback); }

// No handler interrupts a thread on Windows.
SignalBlocker::SignalBlocker() {}
SignalBlocker::~SignalBlocker() {}

bool is_on_signal_stack() { return false; }

// Windows has no fork.
void call_around_fork(void (*)(), void (*)(), void (*)()) {}
bool hold_off_forks(bool) { return true; }
void allow_forks() {}
std::uint64_t process_number() { return GetCurrentProcessId(); }

// Nor has it restartable sequences, so no barrier is ever asked for.
}  // namespace baton::os
