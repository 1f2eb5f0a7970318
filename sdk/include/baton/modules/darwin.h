@import Foundation;
#import <dlfcn.h>
#import <libkern/OSAtomic.h>
#import <libkern/OSByteOrder.h>
#import <mach/mach_time.h>
#import <os/lock.h>
#import <sys/stat.h>
#import <sys/time.h>
