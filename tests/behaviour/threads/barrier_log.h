// Counting the process-wide barriers that the runtime issues.
#pragma once

#include <string.h>
#include <unistd.h>

#include "contention.h"

// Counts the lines that OBJC_PRINT_BARRIERS logs while a new thread runs `body`.
static inline int barriers_in(void (*body)(void*)) {
  FILE* log = tmpfile();
  const int standard_error = dup(STDERR_FILENO);
  CHECK(log && dup2(fileno(log), STDERR_FILENO) == STDERR_FILENO);
  run_on_thread(body, NULL);
  dup2(standard_error, STDERR_FILENO);
  close(standard_error);
  CHECK_EQ(fseek(log, 0, SEEK_SET), 0);
  int count = 0;
  for (char line[200]; fgets(line, sizeof line, log);) count += strstr(line, "BARRIER") != NULL;
  fclose(log);
  return count;
}

static inline void hold_some_contests(void* unused) { hold_contests(10); }
