// The class and the protocol NSObject: Foundation's if its headers are found, and otherwise other
// names for BatonObject. Define BATON_NO_FOUNDATION to get those in any case.
#ifndef BATON_OBJC_NSOBJECT_H
#define BATON_OBJC_NSOBJECT_H
#if defined(__clang__) && !defined(__OBJC_RUNTIME_INTERNAL__)
#pragma clang system_header
#endif

#include "NSObjCRuntime.h"

#ifdef __OBJC__
#if __has_include(<Foundation/NSObject.h>) && !defined(BATON_NO_FOUNDATION)
#import <Foundation/NSObject.h>
#else
#include "BatonObject.h"
// The alias serves objc_getClass(), and the macro categories and the protocol. On Windows, clang
// cannot link an alias of a DLL's class.
#ifndef _WIN32
@compatibility_alias NSObject BatonObject;
#endif
#define NSObject BatonObject
#endif
#endif

#endif
