// Libraries often include this for the clocks alone, which are all of Mach that there is here.
#pragma clang system_header
#include <baton/libc.h>
#include <mach/mach_time.h>
