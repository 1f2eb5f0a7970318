// What Apple's Foundation has and GNUstep's lacks. <Foundation/Foundation.h> includes this.
#pragma clang system_header

#import <baton/additions/archives.h>
#import <baton/additions/collections.h>
#import <baton/additions/data.h>
#import <baton/additions/dates.h>
#import <baton/additions/files.h>
#import <baton/additions/objects.h>
#import <baton/additions/strings.h>
#import <baton/additions/threads.h>
#import <baton/additions/urls.h>
