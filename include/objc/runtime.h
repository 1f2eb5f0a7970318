// The Objective-C runtime's API for introspection and mutation, gathered from one header a topic.
//
// Throughout: a null argument gives a null, zero or NO result. A function with "copy" in its name
// returns memory for the caller to free(); if that is a list, it is null when empty, and its length
// goes to `outCount` unless that is null. Names that end in _np are not in Apple's runtime.
#ifndef __LIBOBJC_RUNTIME_H_INCLUDED__
#define __LIBOBJC_RUNTIME_H_INCLUDED__
#if defined(__clang__) && !defined(__OBJC_RUNTIME_INTERNAL__)
#pragma clang system_header
#endif

// Old GNUstep headers define these names as macros.
#undef class_getClassMethod
#undef class_setVersion
#undef objc_getClass
#undef objc_lookUpClass

#include "baton-version.h"
#include "message.h"
#include "runtime-classes.h"
#include "runtime-deprecated.h"
#include "runtime-methods.h"
#include "runtime-objects.h"
#include "runtime-properties.h"
#include "runtime-protocols.h"
#include "runtime-types.h"
#include "slot.h"

#endif
