// scheduler/ in C++, with virtual calls and intrusive counts that are not atomic: the limit of
// what a runtime could do for it. A weak reference is a plain pointer here.
#include <utility>

#include "program.h"

namespace {

struct Counted {
  Counted() = default;
  Counted(const Counted&) = delete;
  Counted& operator=(const Counted&) = delete;
  virtual ~Counted() = default;
  unsigned count = 0;
};

template <typename Object>
class Ref {
 public:
  Ref(Object* object = nullptr) : object_(object) {
    if (object_) ++object_->count;
  }
  Ref(const Ref& other) : Ref(other.object_) {}
  Ref(Ref&& other) noexcept : object_(std::exchange(other.object_, nullptr)) {}
  Ref& operator=(Ref other) noexcept {
    std::swap(object_, other.object_);
    return *this;
  }
  ~Ref() {
    if (object_ && --object_->count == 0) delete object_;
  }

  Object* operator->() const { return object_; }
  operator Object*() const { return object_; }

 private:
  Object* object_;
};

struct Packet : Counted {
  explicit Packet(uint64_t payload) : payload(payload) {}
  uint64_t payload;
  Ref<Packet> next;
};

struct Mailbox : Counted {
  bool is_empty() const { return !first; }
  void add(Packet* packet) {
    (is_empty() ? first : last->next) = packet;
    last = packet;
  }
  Ref<Packet> take() {
    Ref<Packet> packet = first;
    first = packet->next;
    packet->next = nullptr;
    if (is_empty()) last = nullptr;
    return packet;
  }
  Ref<Packet> first, last;
};

struct Scheduler;

struct Task : Counted {
  Task(Scheduler* scheduler, int priority, Task* target)
      : scheduler(scheduler), target(target), priority(priority) {}
  virtual void handle(Packet* packet);
  Scheduler* scheduler;
  Ref<Mailbox> mailbox = new Mailbox;
  Ref<Task> target, next_ready;
  int priority;
  bool is_ready = false;
};

struct Scheduler : Counted {
  void make_ready(Task* task) {
    task->is_ready = true;
    Ref<Task> previous;
    Ref<Task> next = first_ready;
    while (next && next->priority >= task->priority) {
      previous = next;
      next = next->next_ready;
    }
    task->next_ready = next;
    (previous ? previous->next_ready : first_ready) = task;
  }
  void deliver(Packet* packet, Task* task) {
    task->mailbox->add(packet);
    if (!task->is_ready) make_ready(task);
  }
  void run() {
    while (first_ready) {
      const Ref<Task> task = first_ready;
      first_ready = task->next_ready;
      task->next_ready = nullptr;
      task->is_ready = false;
      task->handle(task->mailbox->take());
      if (!task->is_ready && !task->mailbox->is_empty()) make_ready(task);
    }
  }
  Ref<Task> first_ready;
};

void Task::handle(Packet* packet) {
  packet->payload += 1;
  scheduler->deliver(packet, target);
}

struct Producer : Task {
  using Task::Task;
  void handle(Packet* packet) override {
    scheduler->deliver(Ref(new Packet(packet->payload)), target);
    if (--packet->payload != 0) scheduler->deliver(packet, this);
  }
};

struct Consumer : Task {
  using Task::Task;
  void handle(Packet* packet) override { sum += packet->payload; }
  uint64_t sum = 0;
};

constexpr int rounds = 12, chains = 4, relays = 3, packets = 1000;

}  // namespace

int main() {
  for (int round = 0; round < rounds; ++round) {
    const Ref scheduler = new Scheduler;
    const Ref consumer = new Consumer(scheduler, 2, nullptr);
    for (int chain = 0; chain < chains; ++chain) {
      Ref<Task> task(consumer);
      for (int relay = 0; relay < relays; ++relay)
        task = new Task(scheduler, 1 + (chain + relay) % 2, task);
      task = new Producer(scheduler, 1, task);
      scheduler->deliver(Ref(new Packet(packets)), task);
    }
    scheduler->run();
    expect_equal("the consumer's sum", consumer->sum,
                 uint64_t{chains} * (packets * (packets + 1) / 2 + packets * relays));
  }
}
