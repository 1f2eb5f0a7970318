// Things that a test waits for.
#ifndef BATON_XCTEST_XCTESTEXPECTATION_H
#define BATON_XCTEST_XCTESTEXPECTATION_H
#pragma clang system_header

#import <Foundation/Foundation.h>

NS_ASSUME_NONNULL_BEGIN

@interface XCTestExpectation : NSObject
- (instancetype)initWithDescription:(NSString*)expectationDescription;
@property (copy) NSString* expectationDescription;
/// Whether it is a failure to be fulfilled.
@property (getter=isInverted) BOOL inverted;
@property (nonatomic) NSUInteger expectedFulfillmentCount;
@property (nonatomic) BOOL assertForOverFulfill;
/// Any thread may call this.
- (void)fulfill;
@end

// A handler says whether what has happened fulfils the expectation.
typedef BOOL (^XCKeyValueObservingExpectationHandler)(id observedObject, NSDictionary* change);
typedef BOOL (^XCNotificationExpectationHandler)(NSNotification* notification);
typedef BOOL (^XCPredicateExpectationHandler)(void);

/// With neither a value nor a handler, any change fulfils it.
@interface XCTKVOExpectation : XCTestExpectation
- (instancetype)initWithKeyPath:(NSString*)keyPath object:(id)object;
- (instancetype)initWithKeyPath:(NSString*)keyPath
                         object:(id)object
                  expectedValue:(nullable id)expectedValue;
- (instancetype)initWithKeyPath:(NSString*)keyPath
                         object:(id)object
                  expectedValue:(nullable id)expectedValue
                        options:(NSKeyValueObservingOptions)options;
@property (readonly, copy) NSString* keyPath;
@property (readonly, strong) id observedObject;
@property (readonly, strong, nullable) id expectedValue;
@property (readonly) NSKeyValueObservingOptions options;
@property (copy, nullable) XCKeyValueObservingExpectationHandler handler;
@end

@interface XCTNSNotificationExpectation : XCTestExpectation
- (instancetype)initWithName:(NSNotificationName)notificationName;
- (instancetype)initWithName:(NSNotificationName)notificationName object:(nullable id)object;
- (instancetype)initWithName:(NSNotificationName)notificationName
                      object:(nullable id)object
          notificationCenter:(NSNotificationCenter*)notificationCenter;
@property (readonly, copy) NSNotificationName notificationName;
@property (readonly, strong, nullable) id observedObject;
@property (readonly, strong) NSNotificationCenter* notificationCenter;
@property (copy, nullable) XCNotificationExpectationHandler handler;
@end

/// The thread that waits for it evaluates the predicate again and again.
@interface XCTNSPredicateExpectation : XCTestExpectation
- (instancetype)initWithPredicate:(NSPredicate*)predicate object:(nullable id)object;
@property (readonly, copy) NSPredicate* predicate;
@property (readonly, strong, nullable) id object;
@property (copy, nullable) XCPredicateExpectationHandler handler;
@end

NS_ASSUME_NONNULL_END

#endif
