// Makes Wine's <windows.h> usable with clang in Microsoft mode.
#pragma once

// WCHAR is wchar_t.
#define WINE_UNICODE_NATIVE

// Wine defines these functions, which clang has built in.
#define _InterlockedCompareExchange128 wine_InterlockedCompareExchange128
#ifdef __i386__
#define _InterlockedAnd64 wine_InterlockedAnd64
#define _InterlockedCompareExchangePointer wine_InterlockedCompareExchangePointer
#define _InterlockedDecrement64 wine_InterlockedDecrement64
#define _InterlockedExchangeAdd64 wine_InterlockedExchangeAdd64
#define _InterlockedExchangePointer wine_InterlockedExchangePointer
#define _InterlockedIncrement64 wine_InterlockedIncrement64
#define _InterlockedOr64 wine_InterlockedOr64
#define _InterlockedXor64 wine_InterlockedXor64
#endif

#include_next <windows.h>

#undef _InterlockedCompareExchange128
#undef _InterlockedAnd64
#undef _InterlockedCompareExchangePointer
#undef _InterlockedDecrement64
#undef _InterlockedExchangeAdd64
#undef _InterlockedExchangePointer
#undef _InterlockedIncrement64
#undef _InterlockedOr64
#undef _InterlockedXor64

// Microsoft's declares this too.
EXTERN_C NTSYSAPI WORD NTAPI RtlCaptureStackBackTrace(DWORD skip, DWORD count, PVOID* frames,
                                                      PDWORD hash);

// And its <malloc.h> this.
EXTERN_C INT_PTR __cdecl _get_heap_handle(void);
