// baton_bench: Google Benchmark's command line, plus --second_thread.
#include <benchmark/benchmark.h>
#include <dlfcn.h>

#include <latch>
#include <optional>
#include <string_view>
#include <thread>

#include "rows.h"
#include "workloads.h"

namespace {

// The file that really supplies the runtime, so that the driver can check what it measured.
const char* loaded_runtime() {
  Dl_info info{};
  return dladdr(dlsym(RTLD_DEFAULT, "objc_retain"), &info) != 0 ? info.dli_fname : "";
}

// A thread that has used the runtime and now sleeps, like the workers of a real program.
class IdleThread {
 public:
  IdleThread() { has_worked_.wait(); }
  ~IdleThread() { may_exit_.count_down(); }

 private:
  std::latch has_worked_{1};
  std::latch may_exit_{1};
  std::jthread thread_{[this] {
    work_pool_cycle(work_unit);
    has_worked_.count_down();
    may_exit_.wait();
  }};
};

}  // namespace

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  const bool second_thread = argc == 2 && std::string_view(argv[1]) == "--second_thread";
  if (!second_thread && benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;

  std::optional<IdleThread> idle_thread;
  if (second_thread) idle_thread.emplace();

  benchmark::AddCustomContext("runtime", loaded_runtime());
  baton::bench::register_speed_rows();
  baton::bench::register_size_rows();
  const size_t rows_run = benchmark::RunSpecifiedBenchmarks();
  benchmark::Shutdown();
  return rows_run != 0 ? 0 : 1;
}
