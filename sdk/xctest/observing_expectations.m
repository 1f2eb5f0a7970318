// Expectations that fulfil themselves. Each observes from its making until a wait for it has ended.
#import "internal.h"

@implementation XCTKVOExpectation {
  XCKeyValueObservingExpectationHandler _handler;
  _Atomic bool _observing;
}

- (instancetype)initWithKeyPath:(NSString*)keyPath object:(id)object {
  return [self initWithKeyPath:keyPath object:object expectedValue:nil];
}

- (instancetype)initWithKeyPath:(NSString*)keyPath
                         object:(id)object
                  expectedValue:(id)expectedValue {
  NSKeyValueObservingOptions options = NSKeyValueObservingOptionNew | NSKeyValueObservingOptionOld;
  if (expectedValue) options |= NSKeyValueObservingOptionInitial;
  return [self initWithKeyPath:keyPath object:object expectedValue:expectedValue options:options];
}

- (instancetype)initWithKeyPath:(NSString*)keyPath
                         object:(id)object
                  expectedValue:(id)expectedValue
                        options:(NSKeyValueObservingOptions)options {
  NSString* description = [NSString
      stringWithFormat:@"Expect '%@' of %@ to %@", keyPath, object,
                       expectedValue ? [NSString stringWithFormat:@"be '%@'", expectedValue]
                                     : @"change"];
  if ((self = [super initWithDescription:description])) {
    _keyPath = [keyPath copy];
    _observedObject = object;
    _expectedValue = expectedValue;
    _options = options;
    [object addObserver:self forKeyPath:keyPath options:options context:NULL];
    _observing = true;
  }
  return self;
}

- (XCKeyValueObservingExpectationHandler)handler {
  @synchronized(self) {
    return _handler;
  }
}

// The value may be the wanted one already.
- (void)setHandler:(XCKeyValueObservingExpectationHandler)handler {
  @synchronized(self) {
    _handler = [handler copy];
  }
  if (!handler || self.xct_rank) return;
  id value = [_observedObject valueForKeyPath:_keyPath] ?: NSNull.null;
  NSDictionary* change =
      @{NSKeyValueChangeKindKey : @(NSKeyValueChangeSetting), NSKeyValueChangeNewKey : value};
  if (handler(_observedObject, change)) [self fulfill];
}

- (void)observeValueForKeyPath:(NSString*)keyPath
                      ofObject:(id)object
                        change:(NSDictionary*)change
                       context:(void*)context {
  if (self.xct_rank && !self.assertForOverFulfill) return;
  XCKeyValueObservingExpectationHandler handler = self.handler;
  if (handler ? handler(object, change)
              : !_expectedValue ||
                    [_expectedValue isEqual:[object valueForKeyPath:_keyPath] ?: NSNull.null]) {
    [self fulfill];
  }
}

- (void)xct_stopObserving {
  if (__c11_atomic_exchange(&_observing, false, __ATOMIC_SEQ_CST))
    [_observedObject removeObserver:self forKeyPath:_keyPath];
}

- (void)dealloc {
  [self xct_stopObserving];
}

@end

@implementation XCTNSNotificationExpectation

- (instancetype)initWithName:(NSNotificationName)notificationName {
  return [self initWithName:notificationName object:nil];
}

- (instancetype)initWithName:(NSNotificationName)notificationName object:(id)object {
  return [self initWithName:notificationName
                     object:object
         notificationCenter:NSNotificationCenter.defaultCenter];
}

- (instancetype)initWithName:(NSNotificationName)notificationName
                      object:(id)object
          notificationCenter:(NSNotificationCenter*)notificationCenter {
  NSString* description = [NSString stringWithFormat:@"Expect notification '%@' from %@",
                                                     notificationName, object ?: @"any object"];
  if ((self = [super initWithDescription:description])) {
    _notificationName = [notificationName copy];
    _observedObject = object;
    _notificationCenter = notificationCenter;
    [notificationCenter addObserver:self
                           selector:@selector(xct_hear:)
                               name:notificationName
                             object:object];
  }
  return self;
}

- (void)xct_hear:(NSNotification*)notification {
  if (self.xct_rank && !self.assertForOverFulfill) return;
  XCNotificationExpectationHandler handler = self.handler;
  if (!handler || handler(notification)) [self fulfill];
}

- (void)xct_stopObserving {
  [_notificationCenter removeObserver:self];
}

- (void)dealloc {
  [self xct_stopObserving];
}

@end

@implementation XCTNSPredicateExpectation

- (instancetype)initWithPredicate:(NSPredicate*)predicate object:(id)object {
  NSString* description =
      [NSString stringWithFormat:@"Expect predicate `%@` for object %@", predicate, object];
  if ((self = [super initWithDescription:description])) {
    _predicate = predicate;
    _object = object;
  }
  return self;
}

- (BOOL)xct_poll {
  if (self.xct_rank) return NO;
  XCPredicateExpectationHandler handler = self.handler;
  if ([_predicate evaluateWithObject:_object] && (!handler || handler())) [self fulfill];
  return YES;
}

@end
