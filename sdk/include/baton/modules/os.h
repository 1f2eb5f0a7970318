@import Foundation;
#import <os/lock.h>
#import <os/log.h>
#import <os/signpost.h>
