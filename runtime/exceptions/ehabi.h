// Whether the target has ARM's own unwinding interface, in place of the Itanium ABI's.
#pragma once

#if defined(__arm__) && !defined(__ARM_DWARF_EH__) && !defined(__SEH__)
#define BATON_EHABI 1
#else
#define BATON_EHABI 0
#endif
