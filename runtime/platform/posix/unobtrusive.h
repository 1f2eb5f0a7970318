// A scope that opens files for a backtrace: a release must neither change errno nor be cancelled.
#pragma once

#include <pthread.h>

#include <cerrno>

namespace baton::os {

class [[nodiscard]] Unobtrusive {
 public:
  Unobtrusive() { pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &cancel_state_); }
  Unobtrusive(const Unobtrusive&) = delete;
  Unobtrusive& operator=(const Unobtrusive&) = delete;
  ~Unobtrusive() {
    pthread_setcancelstate(cancel_state_, nullptr);
    errno = error_;
  }

 private:
  int error_ = errno;
  int cancel_state_ = 0;
};

}  // namespace baton::os
