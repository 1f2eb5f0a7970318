// A scope that opens files or waits where its user, such as a release, must neither change errno
// nor be cancelled.
#pragma once

#include <pthread.h>

#include <cerrno>

namespace baton::os {

class [[nodiscard]] Unobtrusive {
 public:
  Unobtrusive(const Unobtrusive&) = delete;
  Unobtrusive& operator=(const Unobtrusive&) = delete;

#ifdef PTHREAD_CANCEL_DISABLE
  Unobtrusive() { pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &cancel_state_); }
  ~Unobtrusive() {
    pthread_setcancelstate(cancel_state_, nullptr);
    errno = error_;
  }
#else
  // Android cancels no thread.
  Unobtrusive() = default;
  ~Unobtrusive() { errno = error_; }
#endif

 private:
  int error_ = errno;
  [[maybe_unused]] int cancel_state_ = 0;
};

}  // namespace baton::os
