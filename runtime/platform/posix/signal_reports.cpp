// A thread that reports when a signal arrives.
#include <pthread.h>
#include <semaphore.h>
#include <strings.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <charconv>
#include <csignal>
#include <ctime>
#include <utility>

#include "platform/posix/services.h"

namespace baton::os {
namespace {

sem_t wake_ups;
constinit void (*requested_report)() = nullptr;
constinit int requesting_signal = 0;
// The semaphore orders both.
constinit std::atomic<unsigned> requests{0};
constinit std::atomic<bool> starter_has_ended{false};
pthread_key_t starter_key;

// The signal mostly reaches the main thread, which may hold an object in nothing but a register.
// Here a scan of the globals finds them.
[[gnu::used]] constinit std::atomic<std::uintptr_t> registers_at_signal[48]{};

// clang-format off
constexpr std::pair<std::string_view, int> signal_names[] = {
    {"ABRT", SIGABRT}, {"ALRM", SIGALRM}, {"BUS", SIGBUS}, {"CHLD", SIGCHLD},
    {"CONT", SIGCONT}, {"FPE", SIGFPE}, {"HUP", SIGHUP}, {"ILL", SIGILL},
    {"INT", SIGINT}, {"KILL", SIGKILL}, {"PIPE", SIGPIPE}, {"PROF", SIGPROF},
    {"QUIT", SIGQUIT}, {"SEGV", SIGSEGV}, {"STOP", SIGSTOP}, {"SYS", SIGSYS},
    {"TERM", SIGTERM}, {"TRAP", SIGTRAP}, {"TSTP", SIGTSTP}, {"TTIN", SIGTTIN},
    {"TTOU", SIGTTOU}, {"URG", SIGURG}, {"USR1", SIGUSR1}, {"USR2", SIGUSR2},
    {"VTALRM", SIGVTALRM}, {"WINCH", SIGWINCH}, {"XCPU", SIGXCPU}, {"XFSZ", SIGXFSZ},
#ifdef SIGINFO
    {"INFO", SIGINFO},
#endif
#ifdef SIGPOLL
    {"POLL", SIGPOLL},
#endif
#ifdef SIGPWR
    {"PWR", SIGPWR},
#endif
#ifdef SIGSTKFLT
    {"STKFLT", SIGSTKFLT},
#endif
};
// clang-format on

// `word` is in capitals.
bool remove_word(std::string_view& text, std::string_view word) {
  const bool matches = std::ranges::equal(text.substr(0, word.size()), word, {}, [](char letter) {
    return letter >= 'a' && letter <= 'z' ? letter - 'a' + 'A' : letter;
  });
  if (matches) text.remove_prefix(word.size());
  return matches;
}

// 0 if it is none.
int signal_number(std::string_view name) {
  int number = 0;
  const auto is_number = [&] {
    const auto [end, error] = std::from_chars(name.data(), name.data() + name.size(), number);
    return error == std::errc() && end == name.data() + name.size() && number >= 0 && number < NSIG;
  };
  if (is_number()) return number;
  remove_word(name, "SIG");
  if (remove_word(name, "RTMIN"))
    return name.empty() ? SIGRTMIN : remove_word(name, "+") && is_number() ? SIGRTMIN + number : 0;
  for (const auto& [known, value] : signal_names) {
    if (std::string_view rest = name; remove_word(rest, known) && rest.empty()) return value;
  }
  return 0;
}

[[clang::no_sanitize("address")]] void request_report(int, siginfo_t*, void* context) {
  const int error = errno;
  const auto* interrupted = static_cast<const ucontext_t*>(context);
  const auto* words = reinterpret_cast<const std::uintptr_t*>(&interrupted->uc_mcontext);
  for (std::size_t i = 0;
       i < std::min(std::size(registers_at_signal), sizeof(mcontext_t) / sizeof *words); ++i)
    registers_at_signal[i].store(words[i], std::memory_order_relaxed);
  requests.fetch_add(1, std::memory_order_relaxed);
  sem_post(&wake_ups);
  errno = error;
}

// False once this thread is all that keeps the process alive.
bool wait_for_wake_up() {
  if (!starter_has_ended.load(std::memory_order_relaxed)) {
    sem_wait(&wake_ups);
    return true;
  }
  if (is_last_thread()) return false;
  timespec limit{};
  clock_gettime(CLOCK_REALTIME, &limit);
  ++limit.tv_sec;
  sem_timedwait(&wake_ups, &limit);
  return true;
}

void* serve_requests(void*) {
  // For a program whose own threads all block it.
  sigset_t wanted;
  sigemptyset(&wanted);
  sigaddset(&wanted, requesting_signal);
  pthread_sigmask(SIG_UNBLOCK, &wanted, nullptr);
  while (wait_for_wake_up()) {
    if (requests.load(std::memory_order_relaxed) == 0) continue;
    requests.fetch_sub(1, std::memory_order_relaxed);
    requested_report();
    for (auto& word : registers_at_signal) word.store(0, std::memory_order_relaxed);
  }
  return nullptr;
}

// The thread inherits a mask that leaves every other signal to the program's own threads.
bool start_reporter() {
  sem_init(&wake_ups, 0, 0);
  requests = 0;
  starter_has_ended = false;
  pthread_setspecific(starter_key, &starter_key);
  const SignalBlocker blocker;
  pthread_t thread{};
  return pthread_create(&thread, nullptr, serve_requests, nullptr) == 0 &&
         pthread_detach(thread) == 0;
}

void note_end_of_starter(void*) {
  starter_has_ended.store(true, std::memory_order_relaxed);
  sem_post(&wake_ups);
}

}  // namespace

const char* call_on_signal(std::string_view name, void (*report)()) {
  const int number = signal_number(name);
  if (number == 0) return "expected a signal, such as USR2";
  for (const int unfit :
       {SIGKILL, SIGSTOP, SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT, SIGTRAP, SIGSYS}) {
    if (number == unfit) return "that signal cannot serve";
  }
  requested_report = report;
  requesting_signal = number;
  struct sigaction action{};
  action.sa_sigaction = request_report;
  action.sa_flags = SA_RESTART | SA_SIGINFO;
  if (pthread_key_create(&starter_key, note_end_of_starter) != 0 || !start_reporter() ||
      sigaction(number, &action, nullptr) != 0)
    return "the system refuses it";
  call_around_fork(nullptr, nullptr, [] { start_reporter(); });
  return nullptr;
}

}  // namespace baton::os
