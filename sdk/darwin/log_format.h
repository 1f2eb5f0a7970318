// The formats of os_log: printf's, with %@, %P, and notes in braces such as %{public}s.
#pragma once

#import <Foundation/Foundation.h>

// `error` is what %m describes.
__attribute__((visibility("hidden"))) NSString* baton_format_log(const char* format,
                                                                 va_list* arguments, int error);
