// A whole ARC program on Baton alone, which shows what the return hand-off saves.
#include <objc/BatonObject.h>
#include <objc/objc-arc.h>
#include <stdio.h>
#include <time.h>

static long alive, most_alive;

@interface Point2D : BatonObject
@property (nonatomic) double x;
+ (instancetype)pointWithX:(double)x;
@end

@implementation Point2D

+ (instancetype)pointWithX:(double)x {
  Point2D* point = [[self alloc] init];
  point.x = x;
  if (++alive > most_alive) most_alive = alive;
  return point;
}

- (void)dealloc {
  --alive;
}

@end

// An ARC caller: it claims the result, which so never stays in the pool.
static double claim_result(double x) { return [Point2D pointWithX:x].x; }

// The same call as code without ARC makes it: the result waits in the pool.
static double leave_result(double x) {
  void* (*send)(Class, SEL, double) = (void* (*)(Class, SEL, double))(void*)objc_msgSend;
  return ((__bridge Point2D*)send([Point2D class], @selector(pointWithX:), x)).x;
}

enum { CALLS = 1000000 };

// Returns how many results were left in the pool.
static unsigned long measure(const char* label, double (*call)(double)) {
  unsigned long pooled = 0;
  most_alive = 0;
  const clock_t start = clock();
  @autoreleasepool {
    for (int i = 0; i < CALLS; i++) call(i);
    pooled = objc_arc_autorelease_count_np();
  }
  const double nanoseconds = 1e9 * (double)(clock() - start) / CLOCKS_PER_SEC / CALLS;
  printf("%-18s %12lu %14ld %12.1f\n", label, pooled, most_alive, nanoseconds);
  return pooled;
}

int main(void) {
  printf("%d calls of a factory method inside one autorelease pool\n\n", CALLS);
  printf("%-18s %12s %14s %12s\n", "", "pool entries", "most objects", "ns a call");
  const unsigned long without = measure("through the pool", leave_result);
  const unsigned long with = measure("handed off", claim_result);
  printf("\nThe hand-off saved %lu pool entries.\n", without - with);
  return alive == 0 && with == 0 ? 0 : 1;
}
