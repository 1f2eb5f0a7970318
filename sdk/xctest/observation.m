// The list of observers.
#import "internal.h"

@interface XCTestObservationCenter ()
// Replaced, never changed, so that an observer may add and remove others.
@property (copy) NSArray<id<XCTestObservation>>* observers;
@end

@implementation XCTestObservationCenter

+ (XCTestObservationCenter*)sharedTestObservationCenter {
  static XCTestObservationCenter* center;
  static dispatch_once_t once;
  dispatch_once(&once, ^{
    center = [XCTestObservationCenter new];
    center.observers = @[ [XCTConsoleReporter new] ];
  });
  return center;
}

- (void)addTestObserver:(id<XCTestObservation>)testObserver {
  @synchronized(self) {
    if ([self.observers indexOfObjectIdenticalTo:testObserver] != NSNotFound) return;
    self.observers = [self.observers arrayByAddingObject:testObserver];
  }
}

- (void)removeTestObserver:(id<XCTestObservation>)testObserver {
  @synchronized(self) {
    NSMutableArray* others = [self.observers mutableCopy];
    [others removeObjectIdenticalTo:testObserver];
    self.observers = others;
  }
}

@end

void xct_tell_observers(SEL selector, void(NS_NOESCAPE ^ tell)(id<XCTestObservation> observer)) {
  for (id<XCTestObservation> observer in XCTestObservationCenter.sharedTestObservationCenter
           .observers) {
    if ([observer respondsToSelector:selector]) tell(observer);
  }
}
