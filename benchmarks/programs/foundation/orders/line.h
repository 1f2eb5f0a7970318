// A quantity of one product.
#pragma once

#import <Foundation/Foundation.h>

@class Product;

@interface Line : NSObject
@property (nonatomic, strong) Product* product;
@property (nonatomic) NSUInteger quantity;
+ (instancetype)lineWithProduct:(Product*)product quantity:(NSUInteger)quantity;
- (NSUInteger)cost;
@end
