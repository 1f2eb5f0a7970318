#include "start.h"

#include <corecrt_startup.h>

// The linker sorts these sections by name, around the compiler's own.
[[gnu::section(".CRT$XCA")]] extern const _PVFV first_initializer = nullptr;
[[gnu::section(".CRT$XCZ")]] extern const _PVFV last_initializer = nullptr;

static _onexit_table_t exit_handlers;

extern "C" {
void _initterm(const _PVFV* first, const _PVFV* last);

// Compiled code refers to this if it uses floating point.
int _fltused;

void run_initializers() {
  _initialize_onexit_table(&exit_handlers);
  _initterm(&first_initializer, &last_initializer);
}

void run_exit_handlers() { _execute_onexit_table(&exit_handlers); }

int atexit(_PVFV handler) {
  return _register_onexit_function(&exit_handlers, reinterpret_cast<_onexit_t>(handler));
}
}
