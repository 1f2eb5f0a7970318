// The functions of <sys/qos.h> and <pthread/qos.h>.
#include "internal.h"
// After internal.h, which sets up the system's headers.
#include <sys/syscall.h>

#define EXPORTED __attribute__((visibility("default")))

static _Thread_local qos_class_t class_of_thread;

EXPORTED qos_class_t qos_class_main(void) { return QOS_CLASS_USER_INTERACTIVE; }

EXPORTED qos_class_t qos_class_self(void) {
  for (dispatch_queue_t queue = _dispatch_queue_get_current();
       queue && queue != _dispatch_main_q._as_dq; queue = queue->do_targetq) {
    qos_class_t qos = dispatch_queue_get_qos_class(queue, NULL);
    if (qos != QOS_CLASS_UNSPECIFIED) return qos;
  }
  if (class_of_thread != QOS_CLASS_UNSPECIFIED) return class_of_thread;
  return syscall(SYS_gettid) == getpid() ? qos_class_main() : QOS_CLASS_DEFAULT;
}

EXPORTED int pthread_set_qos_class_self_np(qos_class_t qos, int relative_priority) {
  if (qos == QOS_CLASS_UNSPECIFIED || !_dispatch_qos_class_valid(qos, relative_priority)) {
    return EINVAL;
  }
  class_of_thread = qos;
  return 0;
}
