// A Foundation defines objc_enumerationMutation() itself, and its definition must win.
#include "tracked.h"

static id reported;

void objc_enumerationMutation(id collection) { reported = collection; }

TEST(the_programs_definition_is_called) {
  // Brings the runtime's own definition into a static link.
  objc_setEnumerationMutationHandler(NULL);
  void (*volatile report)(id) = objc_enumerationMutation;
  report([Tracked class]);
  CHECK(reported == [Tracked class]);
}
