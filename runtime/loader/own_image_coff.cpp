// Loading the image that holds the runtime's own classes, on Windows.
#include "platform/class_symbols.h"
#include "support/seams.h"

// Clang's constructor for the image. It does its work once.
extern "C" [[gnu::visibility("hidden")]] void baton_own_constructor() asm(
    BATON_SYMBOL(".objcv2_load_function"));

void baton::load_own_image() { baton_own_constructor(); }
