// Linked without the runtime, and with no class that would start it.
#include <objc/objc-arc.h>
#include <objc/runtime.h>

int early_loads;

__attribute__((constructor)) static void use_runtime(void) {
  id block = (id)(void*)^{
  };
  id weak = NULL;
  objc_initWeak(&weak, objc_retain(block));
  early_loads = objc_loadWeakRetained(&weak) == block && objc_getClass("Protocol");
  objc_destroyWeak(&weak);
}
