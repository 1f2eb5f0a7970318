// Waiting for expectations, without failing the test.
#ifndef BATON_XCTEST_XCTWAITER_H
#define BATON_XCTEST_XCTWAITER_H
#pragma clang system_header

#import <XCTest/XCTestExpectation.h>

NS_ASSUME_NONNULL_BEGIN

typedef NS_ENUM(NSInteger, XCTWaiterResult) {
  XCTWaiterResultCompleted = 1,
  XCTWaiterResultTimedOut,
  XCTWaiterResultIncorrectOrder,
  XCTWaiterResultInvertedFulfillment,
  XCTWaiterResultInterrupted,
};

@class XCTWaiter;

@protocol XCTWaiterDelegate <NSObject>
@optional
- (void)waiter:(XCTWaiter*)waiter
    didTimeoutWithUnfulfilledExpectations:(NSArray<XCTestExpectation*>*)unfulfilledExpectations;
- (void)waiter:(XCTWaiter*)waiter
    fulfillmentDidViolateOrderingConstraintsForExpectation:(XCTestExpectation*)expectation
                                       requiredExpectation:(XCTestExpectation*)requiredExpectation;
- (void)waiter:(XCTWaiter*)waiter didFulfillInvertedExpectation:(XCTestExpectation*)expectation;
- (void)nestedWaiter:(XCTWaiter*)waiter wasInterruptedByTimedOutWaiter:(XCTWaiter*)outerWaiter;
@end

/// A wait runs the thread's run loop, and so on the main thread the main queue.
@interface XCTWaiter : NSObject
- (instancetype)initWithDelegate:(nullable id<XCTWaiterDelegate>)delegate;
@property (weak, nullable) id<XCTWaiterDelegate> delegate;
/// Those of the last wait, in the order in which they were fulfilled.
@property (readonly) NSArray<XCTestExpectation*>* fulfilledExpectations;

- (XCTWaiterResult)waitForExpectations:(NSArray<XCTestExpectation*>*)expectations;
- (XCTWaiterResult)waitForExpectations:(NSArray<XCTestExpectation*>*)expectations
                               timeout:(NSTimeInterval)seconds;
- (XCTWaiterResult)waitForExpectations:(NSArray<XCTestExpectation*>*)expectations
                               timeout:(NSTimeInterval)seconds
                          enforceOrder:(BOOL)enforceOrder;
+ (XCTWaiterResult)waitForExpectations:(NSArray<XCTestExpectation*>*)expectations;
+ (XCTWaiterResult)waitForExpectations:(NSArray<XCTestExpectation*>*)expectations
                               timeout:(NSTimeInterval)seconds;
+ (XCTWaiterResult)waitForExpectations:(NSArray<XCTestExpectation*>*)expectations
                               timeout:(NSTimeInterval)seconds
                          enforceOrder:(BOOL)enforceOrder;
@end

NS_ASSUME_NONNULL_END

#endif
