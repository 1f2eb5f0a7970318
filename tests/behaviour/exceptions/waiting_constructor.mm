// A library whose constructor waits for a thread that catches an object.
#include <thread>

extern "C" {
bool has_caught_while_loading;
}

[[gnu::constructor]] static void catch_on_another_thread() {
  std::thread([] {
    @try {
      @throw static_cast<id>(nullptr);
    } @catch (id object) {
      has_caught_while_loading = true;
    }
  }).join();
}
