// A class whose methods lie in another file than their senders.
#pragma once

#include <objc/BatonObject.h>

@interface Account : BatonObject
@property (nonatomic) int balance;
@property (nonatomic, strong) id owner;
// Differs for each copy of the method.
- (uintptr_t)site;
@end
