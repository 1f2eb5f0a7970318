// Objective-C++: C++ objects in blocks, ivars and exceptions that cross Foundation.
#include <functional>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

#include "support/witness.h"

@interface Shelf : NSObject {
 @public
  std::vector<id> items;
}
@end

@implementation Shelf
@end

TEST(kept_block_copies_and_destroys_its_captures) {
  __block NSPredicate* predicate;
  __block std::weak_ptr<std::string> watched;
  in_dead_frame(^{
    auto word = std::make_shared<std::string>("wanted");
    watched = word;
    predicate = [NSPredicate predicateWithBlock:^BOOL(NSString* text, NSDictionary*) {
      return *word == text.UTF8String;
    }];
  });
  CHECK([predicate evaluateWithObject:@"wanted"]);
  CHECK(![predicate evaluateWithObject:@"other"]);
  CHECK_EQ(watched.use_count(), 1);
  predicate = nil;
  CHECK(watched.expired());
}

TEST(containers_own_objects_and_blocks) {
  __block Shelf* shelf = [Shelf new];
  __block std::function<void()> action;
  in_dead_frame(^{
    Witness* witness = [Witness new];
    shelf->items.assign(100, witness);
    void (^block)() = ^{
      [witness note:@"called"];
    };
    action = block;
  });
  action();
  action = nullptr;
  CHECK_STR(take_notes(), "called");
  CHECK(witness_lives());
  shelf = nil;
  CHECK(!witness_lives());
}

TEST(lambda_becomes_a_block) {
  in_dead_frame(^{
    Witness* witness = [Witness new];
    dispatch_async(dispatch_get_main_queue(), [witness] { [witness note:@"lambda"]; });
  });
  run_loop_until(^bool {
    return !witness_lives();
  });
  CHECK_STR(take_notes(), "lambda");
}

TEST(cxx_exception_crosses_foundation) {
  std::string caught;
  try {
    Witness* witness = [Witness new];
    [@[ @"thrown" ] enumerateObjectsUsingBlock:^(NSString* text, NSUInteger, BOOL*) {
      [witness note:text];
      throw std::runtime_error(text.UTF8String);
    }];
  } catch (const std::runtime_error& error) {
    caught = error.what();
  }
  CHECK_STR(caught.c_str(), "thrown");
  CHECK_STR(take_notes(), "thrown");
  CHECK(!witness_lives());
}

TEST(foundation_exception_reaches_a_cxx_handler) {
  NSString* name;
  try {
    [@[] objectAtIndex:1];
  } catch (NSException* exception) {
    name = exception.name;
  }
  CHECK([name isEqualToString:NSRangeException]);
}
