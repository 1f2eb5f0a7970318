// Copying and releasing blocks, under the name that Apple uses.
#include <objc/blocks_runtime.h>
