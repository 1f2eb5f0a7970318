// A point of the map.
#pragma once

#import <Foundation/Foundation.h>

@interface Place : NSObject
@property (nonatomic) NSUInteger number;
@property (nonatomic, copy) NSArray<NSNumber*>* neighbours;
@end
