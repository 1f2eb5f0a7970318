// Quality-of-service classes. Each has its own global queue; Linux schedules their threads alike.
#pragma once

#include <sys/cdefs.h>

__BEGIN_DECLS

typedef enum {
  QOS_CLASS_UNSPECIFIED = 0x00,
  QOS_CLASS_BACKGROUND = 0x09,
  QOS_CLASS_UTILITY = 0x11,
  QOS_CLASS_DEFAULT = 0x15,
  QOS_CLASS_USER_INITIATED = 0x19,
  QOS_CLASS_USER_INTERACTIVE = 0x21,
} qos_class_t;

#define QOS_MIN_RELATIVE_PRIORITY (-15)

/// The class of the queue whose block is running, or else of the calling thread.
qos_class_t qos_class_self(void);
/// The class that the main thread starts with.
qos_class_t qos_class_main(void);

__END_DECLS
