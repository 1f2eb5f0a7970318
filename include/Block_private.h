// The layout of blocks, under the name that Apple uses.
#include <objc/blocks_private.h>
