// The quality-of-service class of a thread.
#pragma once

#include <pthread.h>
#include <sys/qos.h>

__BEGIN_DECLS

/// Sets what qos_class_self() gives on this thread. Returns 0, or EINVAL.
int pthread_set_qos_class_self_np(qos_class_t qos, int relative_priority);

__END_DECLS
