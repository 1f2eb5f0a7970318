// The system's header has a field whose name <baton/attributes.h> makes a macro.
#pragma clang system_header
#pragma push_macro("__used")
#undef __used
#include_next <spawn.h>
#pragma pop_macro("__used")
