// Sends readings through pipelines of blocks to observers, which are held weakly and come and go.
#include "../program.h"
#include "gauge.h"
#include "reading.h"
#include "signal.h"

enum { gauge_count = 8, readings = 40000, readings_between_changes = 4 };

int main(void) {
  Signal* sensor = [[Signal alloc] init];
  Gauge* gauges[gauge_count] = {};
  uint64_t totals[gauge_count] = {};
  for (uint32_t amount = 0; amount < readings; ++amount) {
    @autoreleasepool {
      if (amount % readings_between_changes == 0) {
        uint32_t index = amount / readings_between_changes % gauge_count;
        expect_equal("a gauge's total", gauges[index].total, totals[index]);
        gauges[index] = [[Gauge alloc] initWithSensor:sensor scale:index + 2];
        totals[index] = 0;
      }
      [sensor send:[Reading readingWithAmount:amount]];
      for (uint32_t index = 0; index < gauge_count; ++index) {
        uint64_t scale = index + 2;
        if (gauges[index] && amount % scale != 0) totals[index] += amount * scale;
      }
    }
  }
  return 0;
}
