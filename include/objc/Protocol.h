// The class of the objects that @protocol() yields.
#ifndef BATON_OBJC_PROTOCOL_H
#define BATON_OBJC_PROTOCOL_H
#if defined(__clang__) && !defined(__OBJC_RUNTIME_INTERNAL__)
#pragma clang system_header
#endif

#include "Object.h"

#ifdef __OBJC__
#ifdef __clang__
OBJC_PUBLIC
#endif
@interface Protocol : Object
@end
#endif

#endif
