// What the Foundation tests share: an object for blocks to capture, and frames that die.
#pragma once

#import <Foundation/Foundation.h>

#include "check.h"

// Any thread may use a witness. Using a dead one fails the test.
@interface Witness : NSObject
- (void)note:(id)event;
@end

#ifdef __cplusplus
extern "C" {
#endif

// What was noted since the last call, with spaces between; the text lasts until the next call.
const char* take_notes(void);
const char* take_sorted_notes(void);
NSUInteger note_count(void);

// These look at the newest witness only, because Foundation leaks some blocks.
bool witness_lives(void);
void await_witness_death(void);

// Runs `body` in a pool of its own, and then overwrites the stack that it used.
void in_dead_frame(__unsafe_unretained void (^body)(void));

// Runs the current run loop until `done`.
void run_loop_until(__unsafe_unretained bool (^done)(void));

// The elements' descriptions, with spaces between.
const char* joined(NSArray* elements);

#ifdef __cplusplus
}
#endif

#define CHECK_RAISES(exception_name, ...)           \
  do {                                              \
    NSString* raised = nil;                         \
    @try {                                          \
      __VA_ARGS__;                                  \
    } @catch (NSException * exception) {            \
      raised = exception.name;                      \
    }                                               \
    CHECK([raised isEqualToString:exception_name]); \
  } while (0)

// For methods that are done with a block when they return. Runs the statements with `block` as
// `literal` on the stack, and again as a copy whose frame is dead. The literal captures `witness`.
#define WITH_BLOCK(Type, literal, ...)                \
  do {                                                \
    in_dead_frame(^{                                  \
      Witness* witness = [Witness new];               \
      __unsafe_unretained Type block = (Type)literal; \
      __VA_ARGS__;                                    \
    });                                               \
    await_witness_death();                            \
    __block Type block;                               \
    in_dead_frame(^{                                  \
      Witness* witness = [Witness new];               \
      block = (Type)literal;                          \
    });                                               \
    CHECK(witness_lives());                           \
    @autoreleasepool {                                \
      __VA_ARGS__;                                    \
      block = nil;                                    \
    }                                                 \
    await_witness_death();                            \
  } while (0)
