// Who orders.
#pragma once

#import <Foundation/Foundation.h>

@interface Customer : NSObject
@property (nonatomic, copy) NSString* name;
@end
