// What the shop sells.
#pragma once

#import <Foundation/Foundation.h>

@interface Product : NSObject
@property (nonatomic, copy) NSString* name;
@property (nonatomic) NSUInteger price;
@end
