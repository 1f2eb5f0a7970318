// The system's header has a field whose name <baton/attributes.h> makes a macro.
#pragma clang system_header
#pragma push_macro("__unused")
#undef __unused
#include_next <linux/icmp.h>
#pragma pop_macro("__unused")
