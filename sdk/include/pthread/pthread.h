// Darwin's other name for <pthread.h>.
#pragma clang system_header
#include <baton/libc.h>
