// Timing a block.
#import "internal.h"

XCTPerformanceMetric const XCTPerformanceMetric_WallClockTime =
    @"com.apple.XCTPerformanceMetric_WallClockTime";

enum { repetitions = 10 };

// One run of the block. A time is 0 until it is taken.
typedef struct {
  NSTimeInterval start, stop;
} Stopwatch;

// The block may start and stop it on any thread.
static Stopwatch* _Atomic running;

static void print_times(XCTestCase* test, const NSTimeInterval* times) {
  NSMutableArray<NSString*>* values = [NSMutableArray array];
  double mean = 0, variance = 0;
  for (int i = 0; i < repetitions; i++) mean += times[i] / (double)repetitions;
  for (int i = 0; i < repetitions; i++) {
    variance += pow(times[i] - mean, 2) / (repetitions - 1);
    [values addObject:[NSString stringWithFormat:@"%.6f", times[i]]];
  }
  xct_print(@"Test Case '%@' measured [Time, seconds] average: %.3f, relative standard deviation: "
            @"%.3f%%, values: [%@]",
            test.name, mean, mean > 0 ? 100 * sqrt(variance) / mean : 0,
            [values componentsJoinedByString:@", "]);
}

@implementation XCTestCase (Measuring)

+ (NSArray<XCTPerformanceMetric>*)defaultPerformanceMetrics {
  return @[ XCTPerformanceMetric_WallClockTime ];
}

- (void)measureBlock:(void(NS_NOESCAPE ^)(void))block {
  [self measureMetrics:[self.class defaultPerformanceMetrics]
      automaticallyStartMeasuring:YES
                         forBlock:block];
}

- (void)measureMetrics:(NSArray<XCTPerformanceMetric>*)metrics
    automaticallyStartMeasuring:(BOOL)automaticallyStartMeasuring
                       forBlock:(void(NS_NOESCAPE ^)(void))block {
  if (![metrics isEqual:@[ XCTPerformanceMetric_WallClockTime ]]) {
    return [self xct_failAtCaller:@"The only metric is XCTPerformanceMetric_WallClockTime"];
  }
  if (running) return [self xct_failAtCaller:@"A measured block cannot measure another"];
  NSTimeInterval times[repetitions];
  for (int i = 0; i < repetitions; i++) {
    Stopwatch watch = {0};
    running = &watch;
    @try {
      @autoreleasepool {
        if (automaticallyStartMeasuring) [self startMeasuring];
        block();
        if (watch.start != 0 && watch.stop == 0) [self stopMeasuring];
      }
    } @finally {
      running = NULL;
    }
    if (watch.start == 0) return [self xct_failAtCaller:@"The block did not send -startMeasuring"];
    times[i] = watch.stop - watch.start;
  }
  print_times(self, times);
}

- (void)startMeasuring {
  Stopwatch* watch = running;
  if (!watch || watch->start != 0)
    return [self xct_failAtCaller:@"-startMeasuring is for a measured block, once"];
  watch->start = xct_now();
}

- (void)stopMeasuring {
  Stopwatch* watch = running;
  if (!watch || watch->start == 0 || watch->stop != 0) {
    return [self xct_failAtCaller:@"-stopMeasuring must follow -startMeasuring, once"];
  }
  watch->stop = xct_now();
}

@end
