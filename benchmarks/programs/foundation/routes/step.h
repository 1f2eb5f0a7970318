// The end of a route.
#pragma once

#import <Foundation/Foundation.h>

@class Place;

@interface Step : NSObject
@property (nonatomic, strong) Place* place;
@property (nonatomic, strong) Step* previous;
+ (instancetype)stepTo:(Place*)place after:(Step*)previous;
- (NSUInteger)distance;
@end
