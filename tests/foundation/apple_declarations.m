// Code that compiles, and without a warning, only if Foundation is declared as Apple's is.
#include "support/witness.h"

// These come after the macros whose names they use otherwise.
#include <linux/icmp.h>
#include <netdb.h>
#include <spawn.h>

#if TARGET_OS_MAC || TARGET_OS_IPHONE || !TARGET_OS_LINUX || \
    defined(__IPHONE_OS_VERSION_MIN_REQUIRED)
#error "A library would want AppKit or UIKit"
#endif
#if __MAC_OS_X_VERSION_MIN_REQUIRED < __MAC_11_0 || \
    MAC_OS_X_VERSION_MAX_ALLOWED < MAC_OS_X_VERSION_10_15
#error "A library would choose its older code"
#endif
#if TARGET_CPU_X86_64 + TARGET_CPU_ARM64 + TARGET_CPU_X86 + TARGET_CPU_ARM > 1 || \
    TARGET_RT_LITTLE_ENDIAN == TARGET_RT_BIG_ENDIAN
#error "The target contradicts itself"
#endif

NS_HEADER_AUDIT_BEGIN(nullability, sendability)

FOUNDATION_EXTERN NSErrorDomain const OvenErrorDomain NS_SWIFT_NAME(Oven.errorDomain);
typedef NS_ERROR_ENUM(OvenErrorDomain, OvenError){OvenErrorCold API_AVAILABLE(ios(13.0)) = -2};
typedef NS_CLOSED_ENUM(UInt8, Shelf) { ShelfLow, ShelfHigh NS_ENUM_AVAILABLE_IOS(7_0) };
typedef NSString* OvenProgram NS_TYPED_EXTENSIBLE_ENUM;

API_DEPRECATED("Use a stove", macos(10.0, API_TO_BE_DEPRECATED))
NS_SWIFT_SENDABLE
@interface Oven : NSObject
@property (NS_NONATOMIC_IOSONLY, readonly) SInt64 heat NS_REFINED_FOR_SWIFT __TVOS_PROHIBITED;
+ (instancetype)new NS_UNAVAILABLE;
- (id __nullable)bake:(id __nonnull (^__nonnull)(id __null_unspecified))recipe NS_REQUIRES_SUPER;
@end

NS_HEADER_AUDIT_END(nullability, sendability)

@implementation Oven
- (id)bake:(id (^)(id))recipe {
  NS_VALID_UNTIL_END_OF_SCOPE id __unused tray = [NSObject new];
  return recipe(@"dough");
}
@end

TEST(annotations) {
  CHECK([[[[Oven alloc] init] bake:^(NSString* dough) {
    return dough.uppercaseString;
  }] isEqual:@"DOUGH"]);
  CHECK(sizeof(Shelf) == 1 && sizeof(OvenError) == sizeof(NSInteger) && OvenErrorCold < 0);
  CHECK_STR(@encode(SInt64), @encode(long long));
  CHECK_EQ(kNilOptions + noErr, 0);
}

TEST(system_headers_keep_their_fields) {
  CHECK_EQ(offsetof(struct icmphdr, un.frag.mtu), 6);
  posix_spawn_file_actions_t actions;
  CHECK_EQ((char*)&actions.__actions - (char*)&actions, 2 * sizeof(int));
}

TEST(extensions_stay_visible) { CHECK(GSLogLock() != nil); }

TEST(results_have_their_classes) {
  CHECK_EQ([NSMutableData dataWithLength:3].length, 3);
  CHECK_EQ([NSError errorWithDomain:@"d" code:4 userInfo:@{
             @"key" : @1
           }]
               .userInfo.allKeys[0]
               .length,
           3);
  CHECK_EQ([NSIndexSet indexSetWithIndex:5].firstIndex, 5);
  CHECK_EQ([NSIndexPath indexPathWithIndex:5].length, 1);
  CHECK([NSSortDescriptor sortDescriptorWithKey:@"key" ascending:YES].ascending);
  CHECK([NSCharacterSet.newlineCharacterSet.invertedSet characterIsMember:'a']);
  CHECK(NSCalendar.currentCalendar.timeZone && NSOperationQueue.mainQueue.operationCount == 0);
  CHECK_EQ(@"/a/bc".pathComponents.lastObject.length, 2);
  CHECK(NSProcessInfo.processInfo.arguments[0].lastPathComponent.length > 0);
  CHECK_EQ([NSURLComponents componentsWithString:@"x:?ab=c"].queryItems[0].name.length, 2);
  [[NSMutableString localizedStringWithFormat:@"%d", 1] appendString:@"mutable"];
  [NSMutableCharacterSet.whitespaceCharacterSet addCharactersInString:@"mutable"];
}

TEST(blocks_have_their_collections_types) {
  NSDictionary<NSString*, NSNumber*>* prices = @{@"tea" : @2};
  __block NSUInteger sum = 0;
  [prices enumerateKeysAndObjectsUsingBlock:^(NSString* key, NSNumber* price, BOOL* stop) {
    sum += key.length + price.unsignedIntegerValue;
  }];
  CHECK_EQ(sum, 5);
  CHECK_EQ([prices keysOfEntriesPassingTest:^BOOL(NSString* key, id price, BOOL* stop) {
             return YES;
           }].anyObject.length,
           3);
  CHECK_EQ([prices keysSortedByValueUsingSelector:@selector(compare:)][0].length, 3);
  NSDictionary<Class, NSString*>* names = @{(id)Oven.class : @"oven"};
  CHECK_EQ(names[Oven.class].length, 4);
}

TEST(flags_are_properties) {
  NSOperationQueue* queue = [NSOperationQueue new];
  queue.suspended = YES;
  CHECK(queue.suspended && queue.isSuspended);
  NSOperation* operation = [NSOperation new];
  [operation cancel];
  CHECK(operation.cancelled && !operation.executing);
  CHECK([NSURL fileURLWithPath:@"/"].fileURL && [NSScanner scannerWithString:@""].atEnd);
}

@interface Censor : NSObject <NSKeyedArchiverDelegate, NSKeyedUnarchiverDelegate>
@end

@implementation Censor
- (id)archiver:(NSKeyedArchiver*)archiver willEncodeObject:(id)object {
  return @"censored";
}
@end

TEST(archivers_have_delegate_protocols) {
  NS_VALID_UNTIL_END_OF_SCOPE Censor* censor = [Censor new];
  NSKeyedArchiver* archiver = [[NSKeyedArchiver alloc] initRequiringSecureCoding:NO];
  archiver.delegate = censor;
  [archiver encodeObject:@"secret" forKey:NSKeyedArchiveRootObjectKey];
  CHECK([[NSKeyedUnarchiver unarchiveObjectWithData:archiver.encodedData] isEqual:@"censored"]);
}

TEST(a_port_keeps_a_run_loop_running) {
  NSPort* port = [NSMachPort port];
  [NSRunLoop.currentRunLoop addPort:port forMode:@"kept"];
  CHECK([NSRunLoop.currentRunLoop runMode:@"kept"
                               beforeDate:[NSDate dateWithTimeIntervalSinceNow:0.01]]);
  [NSRunLoop.currentRunLoop removePort:port forMode:@"kept"];
  [port invalidate];
}

@interface LenientHandler : NSAssertionHandler
@end

@implementation LenientHandler
- (void)handleFailureInFunction:(NSString*)function
                           file:(NSString*)file
                     lineNumber:(NSInteger)line
                    description:(NSString*)format, ... {
  [[Witness new] note:format];
}
@end

TEST(a_handler_of_assertions_may_return) {
  NSThread.currentThread.threadDictionary[NSAssertionHandlerKey] = [LenientHandler new];
  NSCAssert(NO, @"noted");
  [NSThread.currentThread.threadDictionary removeObjectForKey:NSAssertionHandlerKey];
  CHECK_STR(take_notes(), "noted");
}

TEST(protocols_are_objects) {
  id copying = @protocol(NSCopying);
  __weak id weak;
  @autoreleasepool {
    NSDictionary* names = @{copying : @"copying", (id) @protocol(NSCoding) : @"coding"};
    CHECK([names[objc_getProtocol("NSCopying")] isEqual:@"copying"]);
    CHECK_EQ(([NSSet setWithObjects:copying, @protocol(NSLocking), copying, nil].count), 2);
    CHECK([@[ @1, copying ] containsObject:copying] && ![copying isEqual:@1] &&
          ![copying isEqual:nil]);
    weak = names.allKeys[[names.allKeys indexOfObject:copying]];
  }
  CHECK(weak == copying && [copying isKindOfClass:NSObject.class]);
  CHECK_STR(class_getName([copying class]), "Protocol");
  CHECK_STR([copying description].UTF8String, "<Protocol: NSCopying>");
}
