// A library that the program links, as its clients saw it before it grew.
#pragma once

#include <objc/BatonObject.h>

#include "libraries.h"

#ifndef BASE_API
#define BASE_API IMPORTED
#endif

// One log for all images.
BASE_API void note_load(const char* name);
BASE_API const char* take_load_log(void);

BASE_API Protocol* protocol_of_base(void);
BASE_API SEL selector_of_base(void);

@protocol Filled
- (BOOL)isFilled;
@end

BASE_API
@interface Base : BatonObject <Filled>
- (void)fill;
- (int)level;
@end

// The program defines it.
@interface Latecomer : BatonObject
@end

@interface Latecomer (FromBase)
+ (int)fromBase;
@end
