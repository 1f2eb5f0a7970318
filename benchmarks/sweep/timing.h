// Times one case, in one shape and size. It leaves the process used up.
#pragma once

#include "shapes.h"

enum { most_threads = 2 };

typedef struct Trial {
  const Case* timed_case;
  const Shape* shape;
  size_t size, threads;
  double warm_seconds;
} Trial;

typedef struct Timing {
  bool is_right;
  double cold, warm;  // Nanoseconds a call, on each thread. Zero if not measured.
} Timing;

Timing run_trial(const Trial* trial);
