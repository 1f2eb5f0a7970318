@import Foundation;
#import <objc/message.h>
#import <objc/objc-sync.h>
#import <objc/runtime.h>
