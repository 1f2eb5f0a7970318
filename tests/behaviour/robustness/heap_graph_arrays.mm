// The report of leaks, for arrays from new[]. Their pointers lead past the start of their blocks.
#include <objc/BatonObject.h>

#include "check.h"

#if FOLLOWS_MALLOC
namespace {

struct Holder {
  id object = [BatonObject new];
  ~Holder() { [object release]; }
};

struct alignas(2 * sizeof(id)) WideHolder : Holder {};

Holder* volatile arrays[3];

}  // namespace

OUTPUT_TEST(arrays_that_follow_their_length, "LEAKS: 0 objects alive.*globals still hold 40004,") {
  arrays[0] = new Holder[1];
  arrays[1] = new Holder[40000];
  arrays[2] = new WideHolder[3];
}
#endif
