// The entry point of a program.
#include <corecrt_startup.h>
#include <stdlib.h>

#include "start.h"

extern "C" {
int main(int argc, char** argv);

void mainCRTStartup() {
  _set_app_type(_crt_console_app);
  _configure_narrow_argv(_crt_argv_unexpanded_arguments);
  _crt_atexit(run_exit_handlers);
  run_initializers();
  exit(main(*__p___argc(), *__p___argv()));  // NOLINT(clang-diagnostic-main)
}
}
