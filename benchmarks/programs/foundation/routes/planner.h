// Has a square map, and finds routes on it.
#pragma once

#import <Foundation/Foundation.h>
#include <dispatch/dispatch.h>

@class Place;

enum { side = 12 };

@interface Planner : NSObject
@property (copy) NSArray<Place*>* places;
@property (nonatomic) NSUInteger totalDistance;
- (void)planFrom:(NSUInteger)start to:(NSUInteger)goal group:(dispatch_group_t)group;
@end
