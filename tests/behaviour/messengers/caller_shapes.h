// What caller_shapes.m calls.
#pragma once

#include <objc/BatonObject.h>

@interface Product : BatonObject
+ (id)make;
+ (id)make:(int)a with:(int)b and:(int)c;
+ (id)makeFromMany:(int)first, ...;
@end

id make_product(void);
void check_handed_off(id product);
void check_none_live(void);
void fill(void* memory);
void throw_something(void);
