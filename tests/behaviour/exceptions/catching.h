// Tests of @try that hold in every language and ABI. Each file that includes this gets its own
// copy, compiled its own way. They send no messages, so that they need no class of that ABI.
#pragma once

#include "pool_test.h"

static id disk_failure(void) { return objc_autorelease(new_disk_failure()); }

static id instance_of(const char* name) {
  return objc_autorelease(class_createInstance(objc_lookUpClass(name), 0));
}

static int matching_clause(id object) {
  @try {
    throw_object(object);
  } @catch (DiskFailure* caught) {
    return caught == object ? 1 : -1;
  } @catch (Unrelated* caught) {
    return caught == object ? 2 : -2;
  } @catch (BatonObject* caught) {
    return caught == object ? 3 : -3;
  } @catch (id caught) {
    return caught == object ? 4 : -4;
  }
  return 0;
}

POOL_TEST(first_matching_clause_wins) {
  CHECK_EQ(matching_clause(disk_failure()), 1);
  CHECK_EQ(matching_clause(instance_of("Unrelated")), 2);
  CHECK_EQ(matching_clause(instance_of("BatonObject")), 3);
}

POOL_TEST(nil_matches_only_id) { CHECK_EQ(matching_clause(nil), 4); }

POOL_TEST(class_is_an_instance_of_the_root_class_only) {
  CHECK_EQ(matching_clause((id)objc_lookUpClass("DiskFailure")), 3);
}

POOL_TEST(superclass_clause_catches_and_other_clauses_are_passed) {
  id thrown = disk_failure();
  id caught = nil;
  @try {
    @try {
      @throw thrown;
    } @catch (Unrelated* unrelated) {
      UNREACHED();
    }
  } @catch (Failure* failure) {
    caught = failure;
  }
  CHECK(caught == thrown);
}

POOL_TEST(rethrow_keeps_the_object) {
  id thrown = disk_failure();
  volatile int steps = 0;
  @try {
    @try {
      @try {
        throw_object(thrown);
      } @catch (Failure* failure) {
        steps = steps + 1;
        @throw;
      }
    } @catch (...) {
      steps = steps + 10;
      @throw;
    }
  } @catch (DiskFailure* failure) {
    CHECK(failure == thrown);
    steps = steps + 100;
  }
  CHECK_EQ(steps, 111);
}

POOL_TEST(rethrow_caught_inside_its_handler_can_be_rethrown_again) {
  id thrown = disk_failure();
  volatile int steps = 0;
  @try {
    @try {
      throw_object(thrown);
    } @catch (...) {
      @try {
        @throw;
      } @catch (Failure* inner) {
        steps = steps + (inner == thrown);
      } @
      throw;
    }
  } @catch (Failure* outer) {
    steps = steps + (outer == thrown);
  }
  CHECK_EQ(steps, 2);
}

POOL_TEST(handler_may_throw_something_else) {
  id second = instance_of("Unrelated");
  id caught = nil;
  @try {
    @try {
      throw_disk_failure();
    } @catch (Failure* failure) {
      throw_object(second);
    }
  } @catch (id object) {
    caught = object;
  }
  CHECK(caught == second);
}

static int nest_handlers(int depth) {
  id thrown = disk_failure();
  int below = 0;
  @try {
    throw_object(thrown);
  } @catch (id caught) {
    if (depth > 1) below = nest_handlers(depth - 1);
    CHECK(caught == thrown);
  }
  return below + 1;
}

POOL_TEST(handlers_nest) { CHECK_EQ(nest_handlers(20), 20); }

POOL_TEST(finally_runs_on_both_paths) {
  volatile int runs = 0;
  id thrown = disk_failure();
  id caught = nil;
  @try {
    @try {
      CHECK_EQ(live_failures(), 1);
    } @finally {
      runs = runs + 1;
    } @
    try {
      throw_object(thrown);
    } @finally {
      runs = runs + 1;
    }
    UNREACHED();
  } @catch (Failure* failure) {
    caught = failure;
  }
  CHECK_EQ(runs, 2);
  CHECK(caught == thrown);
}

static int finally_runs;

static void handle_another_in_finally(void) {
  @try {
    throw_disk_failure();
  } @finally {
    finally_runs += matching_clause(nil) == 4;
  }
}

POOL_TEST(finally_may_handle_another_exception) {
  finally_runs = 0;
  CHECK(call_and_catch_failure(handle_another_in_finally) == objc_lookUpClass("DiskFailure"));
  CHECK_EQ(finally_runs, 1);
}

// For MSVC targets clang crashes on a @try with both @catch and @finally, and on a return from
// @finally; and there @finally runs as a destructor does, so no exception may leave it.
#ifndef _MSC_VER
static void rethrow_past_own_finally(void) {
  @try {
    throw_disk_failure();
  } @catch (id object) {
    @throw;
  } @finally {
    finally_runs++;
  }
}

POOL_TEST(finally_runs_after_its_own_handler_throws) {
  finally_runs = 0;
  CHECK(call_and_catch_failure(rethrow_past_own_finally) == objc_lookUpClass("DiskFailure"));
  CHECK_EQ(finally_runs, 1);
}

static int return_from_finally(void) {
  @try {
    throw_disk_failure();
  } @finally {
    return 7;
  }
}

POOL_TEST(return_from_finally_ends_the_exception) { CHECK_EQ(return_from_finally(), 7); }

POOL_TEST(throw_from_finally_replaces_the_exception) {
  id second = instance_of("Unrelated");
  id caught = nil;
  @try {
    @try {
      throw_disk_failure();
    } @finally {
      throw_object(second);
    }
  } @catch (id object) {
    caught = object;
  }
  CHECK(caught == second);
}
#endif
