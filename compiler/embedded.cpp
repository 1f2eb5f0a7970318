#include "embedded.h"

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a name.
#define BATON_EMBED(name, path)                                                      \
  asm(".pushsection .rodata\n .p2align 3\n .hidden " #name ", " #name "_end\n" #name \
      ":\n"                                                                          \
      ".incbin \"" path "\"\n" #name "_end:\n .popsection");                         \
  extern "C" [[gnu::visibility("hidden")]] const char name[], name##_end[]
// NOLINTEND(bugprone-macro-parentheses)

// The build puts these where the assembler looks.
BATON_EMBED(baton_x86_64_bitcode, "routines-x86_64.bc");
BATON_EMBED(baton_aarch64_bitcode, "routines-aarch64.bc");

namespace baton::plugin {

std::string_view x86_64_routines() { return {baton_x86_64_bitcode, baton_x86_64_bitcode_end}; }
std::string_view aarch64_routines() { return {baton_aarch64_bitcode, baton_aarch64_bitcode_end}; }

}  // namespace baton::plugin
