// objc_setExceptionMatcher()
#include <objc/objc-exception.h>

#include "tracked.h"

@interface Wanted : Tracked
@end
@implementation Wanted
@end

static objc_exception_matcher usual;

// An object with the value 1 passes for a Wanted, and one with 2 for nothing.
static int match_by_value(Class catch_type, id exception) {
  const int value = ((Tracked*)exception)->value;
  return value == 0 ? usual(catch_type, exception) : value == 1 && catch_type == [Wanted class];
}

static int clause_for(Class cls, int value) {
  Tracked* object = [cls new];
  object->value = value;
  @try {
    @throw object;
  } @catch (Wanted* wanted) {
    return 1;
  } @catch (Tracked* tracked) {
    return 2;
  } @catch (id other) {
    return 3;
  }
}

TEST(a_matcher_chooses_the_clause) {
  usual = objc_setExceptionMatcher(match_by_value);
  CHECK_EQ(clause_for([Wanted class], 0), 1);
  CHECK_EQ(clause_for([Tracked class], 0), 2);
  CHECK_EQ(clause_for([Tracked class], 1), 1);
  CHECK_EQ(clause_for([Wanted class], 2), 3);
  CHECK(objc_setExceptionMatcher(usual) == match_by_value);
  CHECK_EQ(clause_for([Tracked class], 1), 2);
}
