// An observer of a signal, with its handler.
#pragma once

#include "../../root.h"

@class Reading;

typedef void (^Handler)(id observer, Reading* reading);

@interface Subscription : BenchObject
@property (nonatomic, weak) id observer;
@property (nonatomic, strong) Handler handler;
@property (nonatomic, strong) Subscription* next;
@end
