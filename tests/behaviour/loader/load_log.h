// A record of the +load methods that have run. One file of a program or library includes this.
#pragma once

#include <string.h>

static char load_log[256];

static inline void append_to_log(const char* name) {
  strncat(load_log, name, sizeof load_log - strlen(load_log) - 2);
  load_log[strlen(load_log)] = ' ';
}
