// Objects by their keys.
#pragma once

#include "../../root.h"

@class Number;

@protocol Map
- (id)objectForKey:(Number*)key;
- (void)setObject:(id)object forKey:(Number*)key;
- (void)enumerate:(void (^)(Number* key, id object))visit;
@end
