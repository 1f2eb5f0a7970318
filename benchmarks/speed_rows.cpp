// Times the workloads in batches, on one thread or on two.
#include <benchmark/benchmark.h>

#include <barrier>
#include <thread>
#include <utility>

#include "rows.h"
#include "workloads.h"

namespace baton::bench {
namespace {

using Work = void (*)(size_t count);
using Prepare = void (*)();

// Long enough to hide a workload's set-up, or the waking of the other thread.
constexpr size_t solo_batch = work_unit;
constexpr size_t paired_batch = size_t{16} * work_unit;

void time_solo(benchmark::State& state, Work work) {
  work(solo_batch);  // Binds the symbols and fills the caches.
  while (state.KeepRunningBatch(solo_batch)) work(solo_batch);
}

// An iteration is one operation on each thread, so a row that scales perfectly takes the time
// that it would take alone.
void time_paired(benchmark::State& state, Work own_work, Work partner_work) {
  std::barrier meeting(2);
  bool finished = false;  // Ordered by the barrier.
  std::jthread partner([&] {
    while (true) {
      meeting.arrive_and_wait();
      if (finished) return;
      partner_work(paired_batch);
      meeting.arrive_and_wait();
    }
  });
  while (state.KeepRunningBatch(paired_batch)) {
    meeting.arrive_and_wait();
    own_work(paired_batch);
    meeting.arrive_and_wait();
  }
  finished = true;
  meeting.arrive_and_wait();
}

// `partner_work` and `prepare` may be null.
struct SpeedRow {
  const char* name;
  Work work;
  Work partner_work = nullptr;
  Prepare prepare = nullptr;
};

constexpr SpeedRow speed_rows[] = {
    {"empty-calls", work_empty_calls},
    {"near-calls", work_near_calls},
    {"one-atomic", work_one_atomic},
    {"retain-release", work_retain_release},
    {"getter-return", work_getter_return},
    {"factory-return", work_factory_return},
    {"pool-cycle", work_pool_cycle},
    {"weak-load", work_weak_load},
    {"weak-store", work_weak_store},
    {"atomic-property", work_atomic_property},
    {"synchronized", work_synchronized},
    {"block-copy", work_block_copy},
    {"send-one", work_send_one},
    {"send-many", work_send_many, nullptr, prepare_many_classes},
    {"tree", work_tree},
    {"retain-shared", work_retain_shared, work_retain_shared, prepare_shared_object},
    {"weak-load-two", work_weak_load, work_weak_load},
    {"pipeline", work_produce, work_consume},
};

}  // namespace

void register_speed_rows() {
  for (const SpeedRow& row : speed_rows) {
    // Google Benchmark calls this several times while it settles on an iteration count.
    auto run = [&row, prepare = row.prepare](benchmark::State& state) mutable {
      if (prepare != nullptr) std::exchange(prepare, nullptr)();
      if (row.partner_work != nullptr) {
        time_paired(state, row.work, row.partner_work);
      } else {
        time_solo(state, row.work);
      }
    };
    benchmark::RegisterBenchmark(row.name, run)->UseRealTime();
  }
}

}  // namespace baton::bench
