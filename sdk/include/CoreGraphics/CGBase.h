// CGFloat, which Foundation shares.
#ifndef BATON_CGBASE_H
#define BATON_CGBASE_H
#pragma clang system_header

#include <CoreFoundation/CFCGTypes.h>
#include <baton/annotations.h>

#define CG_EXTERN FOUNDATION_EXTERN
#define CG_INLINE static __inline__

#endif
