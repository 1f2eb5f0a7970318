// Loading the image that holds the runtime's own classes, on ELF systems.
#include "abi/image.h"
#include "support/seams.h"

extern "C" {

OBJC_PUBLIC void __objc_load(baton::ImageSections* image);

[[gnu::visibility("hidden")]] extern baton::ImageSections baton_own_sections asm(".objc_init");

// Takes the place of clang's weak constructor for the image, which on AArch64 lacks the landing pad
// that its object's mark promises. It does its work once.
[[gnu::visibility("hidden")]] void baton_own_constructor() asm(".objcv2_load_function");
[[gnu::used]] void baton_own_constructor() { __objc_load(&baton_own_sections); }
}

void baton::load_own_image() { baton_own_constructor(); }
