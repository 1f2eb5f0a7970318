// Calls each function that the near library has, and checks what it does.
#pragma once

// Their names, up to a null.
extern const char* const busy_functions[];

void run_workload(void);
