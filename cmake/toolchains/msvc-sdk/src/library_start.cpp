// The entry point of a DLL.
#include <windows.h>

#include "start.h"

extern "C" BOOL WINAPI _DllMainCRTStartup(HINSTANCE, DWORD reason, void*) {
  if (reason == DLL_PROCESS_ATTACH) run_initializers();
  if (reason == DLL_PROCESS_DETACH) run_exit_handlers();
  return TRUE;
}
