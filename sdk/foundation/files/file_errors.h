// Foundation's errors for the system's.
#pragma once

#import <Foundation/Foundation.h>

// `unknown` is NSFileReadUnknownError or NSFileWriteUnknownError. `path` may be nil.
__attribute__((visibility("hidden"))) NSError* baton_file_error(int number, NSString* path,
                                                                NSInteger unknown);
