// The lines that a customer has ordered.
#pragma once

#import <Foundation/Foundation.h>

@class Customer, Line;

@interface Order : NSObject
@property (nonatomic, weak) Customer* customer;
@property (nonatomic, strong) NSMutableArray<Line*>* lines;
- (NSUInteger)total;
@end
