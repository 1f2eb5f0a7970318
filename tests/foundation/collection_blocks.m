// Methods that walk, search or sort a collection with a block.
#include "support/witness.h"

typedef void (^Visitor)(id, NSUInteger, BOOL*);
typedef BOOL (^Filter)(id, NSUInteger, BOOL*);
typedef void (^EntryVisitor)(id, id, BOOL*);
typedef BOOL (^EntryFilter)(id, id, BOOL*);
typedef void (^MemberVisitor)(id, BOOL*);
typedef BOOL (^MemberFilter)(id, BOOL*);
typedef void (^IndexVisitor)(NSUInteger, BOOL*);

#define VISITING(expected_notes, ...)    \
  WITH_BLOCK(                            \
      Visitor,                           \
      ^(id element, NSUInteger, BOOL*) { \
        [witness note:element];          \
      },                                 \
      __VA_ARGS__;                       \
      CHECK_STR(take_sorted_notes(), expected_notes))

// Passes the elements above 15.
#define FILTERING(...)                              \
  WITH_BLOCK(                                       \
      Filter,                                       \
      ^BOOL(NSNumber* element, NSUInteger, BOOL*) { \
        [witness note:element];                     \
        return element.intValue > 15;               \
      },                                            \
      __VA_ARGS__;                                  \
      CHECK(*take_notes()))

#define COMPARING(...)                \
  WITH_BLOCK(                         \
      NSComparator,                   \
      ^(NSNumber * a, NSNumber * b) { \
        [witness note:a];             \
        return [a compare:b];         \
      },                              \
      __VA_ARGS__;                    \
      CHECK(*take_notes()))

static const NSEnumerationOptions concurrently = NSEnumerationConcurrent;

static NSArray* numbers(void) { return @[ @10, @30, @5, @20 ]; }

static NSIndexSet* first(NSUInteger count) {
  return [NSIndexSet indexSetWithIndexesInRange:NSMakeRange(0, count)];
}

static unsigned bits(NSIndexSet* indexes) {
  unsigned result = 0;
  for (unsigned i = 0; i < 32; i++) result |= (unsigned)[indexes containsIndex:i] << i;
  return result;
}

static const char* sorted(NSSet* set) {
  return joined([set.allObjects sortedArrayUsingSelector:@selector(compare:)]);
}

// NSArray and NSOrderedSet have these methods in common, but no type.
#define CHECK_SEQUENCE(sequence)                                                                   \
  VISITING("10 20 30 5", [sequence enumerateObjectsUsingBlock:block]);                             \
  VISITING("10 20 30 5", [sequence enumerateObjectsWithOptions:concurrently usingBlock:block]);    \
  VISITING("10 30", [sequence enumerateObjectsAtIndexes:first(2) options:0 usingBlock:block]);     \
  FILTERING(CHECK_EQ([sequence indexOfObjectPassingTest:block], 1));                               \
  FILTERING(CHECK_EQ([sequence indexOfObjectWithOptions:concurrently passingTest:block] % 2, 1));  \
  FILTERING(CHECK_EQ([sequence indexOfObjectAtIndexes:first(3) options:0 passingTest:block], 1));  \
  FILTERING(CHECK_EQ(bits([sequence indexesOfObjectsPassingTest:block]), 0xa));                    \
  FILTERING(                                                                                       \
      CHECK_EQ(bits([sequence indexesOfObjectsWithOptions:concurrently passingTest:block]), 0xa)); \
  FILTERING(CHECK_EQ(                                                                              \
      bits([sequence indexesOfObjectsAtIndexes:first(3) options:0 passingTest:block]), 0x2));      \
  COMPARING(CHECK_STR(joined([sequence sortedArrayUsingComparator:block]), "5 10 20 30"));         \
  COMPARING(CHECK_STR(joined([sequence sortedArrayWithOptions:NSSortStable | NSSortConcurrent      \
                                              usingComparator:block]),                             \
                      "5 10 20 30"));                                                              \
  COMPARING(CHECK_EQ([sequence indexOfObject:@30                                                   \
                               inSortedRange:NSMakeRange(1, 1)                                     \
                                     options:0                                                     \
                             usingComparator:block],                                               \
                     1))

TEST(array) {
  NSArray* array = numbers();
  CHECK_SEQUENCE(array);
}

TEST(ordered_set) {
  NSOrderedSet* set = [NSOrderedSet orderedSetWithArray:numbers()];
  CHECK_SEQUENCE(set);
}

TEST(mutable_array_sorts) {
  NSMutableArray* array = [NSMutableArray new];
  COMPARING([array setArray:numbers()]; [array sortUsingComparator:block];
            CHECK_STR(joined(array), "5 10 20 30"));
  COMPARING([array setArray:numbers()]; [array sortWithOptions:NSSortStable usingComparator:block];
            CHECK_STR(joined(array), "5 10 20 30"));
}

static NSMutableOrderedSet* unsorted_set(void) {
  return [NSMutableOrderedSet orderedSetWithArray:numbers()];
}

TEST(mutable_ordered_set_sorts) {
  COMPARING(NSMutableOrderedSet* set = unsorted_set(); [set sortUsingComparator:block];
            CHECK_STR(joined(set.array), "5 10 20 30"));
  COMPARING(NSMutableOrderedSet* set = unsorted_set();
            [set sortWithOptions:0 usingComparator:block];
            CHECK_STR(joined(set.array), "5 10 20 30"));
  COMPARING(NSMutableOrderedSet* set = unsorted_set();
            [set sortRange:NSMakeRange(0, 4) options:NSSortStable usingComparator:block];
            CHECK_STR(joined(set.array), "5 10 20 30"));
}

TEST(dictionary) {
  NSDictionary* ages = @{@"a" : @30, @"b" : @10, @"c" : @20};
  WITH_BLOCK(
      EntryVisitor,
      ^(id key, id age, BOOL*) {
        [witness note:[key stringByAppendingString:[age description]]];
      },
      [ages enumerateKeysAndObjectsUsingBlock:block];
      [ages enumerateKeysAndObjectsWithOptions:concurrently usingBlock:block];
      CHECK_STR(take_sorted_notes(), "a30 a30 b10 b10 c20 c20"));
  WITH_BLOCK(
      EntryFilter,
      ^BOOL(id key, NSNumber* age, BOOL*) {
        [witness note:key];
        return age.intValue > 15;
      },
      CHECK_STR(sorted([ages keysOfEntriesPassingTest:block]), "a c");
      CHECK_STR(sorted([ages keysOfEntriesWithOptions:concurrently passingTest:block]), "a c");
      CHECK_STR(take_sorted_notes(), "a a b b c c"));
  COMPARING(CHECK_STR(joined([ages keysSortedByValueUsingComparator:block]), "b c a"));
  COMPARING(CHECK_STR(
      joined([ages keysSortedByValueWithOptions:NSSortStable usingComparator:block]), "b c a"));
}

TEST(set) {
  NSSet* set = [NSSet setWithArray:numbers()];
  WITH_BLOCK(
      MemberVisitor,
      ^(id member, BOOL*) {
        [witness note:member];
      },
      [set enumerateObjectsUsingBlock:block];
      [set enumerateObjectsWithOptions:concurrently usingBlock:block];
      CHECK_STR(take_sorted_notes(), "10 10 20 20 30 30 5 5"));
  WITH_BLOCK(
      MemberFilter,
      ^BOOL(NSNumber* member, BOOL*) {
        [witness note:@"x"];
        return member.intValue > 15;
      },
      CHECK_STR(sorted([set objectsPassingTest:block]), "20 30");
      CHECK_STR(sorted([set objectsWithOptions:concurrently passingTest:block]), "20 30");
      CHECK_STR(take_notes(), "x x x x x x x x"));
}

TEST(index_set) {
  NSIndexSet* indexes = first(3);
  WITH_BLOCK(
      IndexVisitor,
      ^(NSUInteger index, BOOL*) {
        [witness note:@(index)];
      },
      [indexes enumerateIndexesUsingBlock:block];
      [indexes enumerateIndexesInRange:NSMakeRange(1, 2) options:0 usingBlock:block];
      CHECK_STR(take_notes(), "0 1 2 1 2");
      [indexes enumerateIndexesWithOptions:concurrently usingBlock:block];
      CHECK_STR(take_sorted_notes(), "0 1 2"));
}

TEST(stopping_in_reverse) {
  WITH_BLOCK(
      Visitor,
      ^(id element, NSUInteger index, BOOL* stop) {
        [witness note:element];
        *stop = index == 2;
      },
      [numbers() enumerateObjectsWithOptions:NSEnumerationReverse usingBlock:block];
      CHECK_STR(take_notes(), "20 5"));
}

TEST(exception_leaves_an_enumeration) {
  WITH_BLOCK(
      Visitor,
      ^(id element, NSUInteger, BOOL*) {
        [witness note:element];
        [NSException raise:@"Enough" format:@"of this"];
      },
      CHECK_RAISES(@"Enough", [numbers() enumerateObjectsUsingBlock:block]);
      CHECK_STR(take_notes(), "10"));
}

TEST(regular_expression) {
  NSRegularExpression* digits = [NSRegularExpression regularExpressionWithPattern:@"[0-9]+"
                                                                          options:0
                                                                            error:NULL];
  NSString* text = @"a12 b345";
  WITH_BLOCK(
      GSRegexBlock,
      ^(NSTextCheckingResult* match, NSMatchingFlags, BOOL*) {
        [witness note:[text substringWithRange:match.range]];
      },
      [digits enumerateMatchesInString:text options:0 range:NSMakeRange(0, 8) usingBlock:block];
      CHECK_STR(take_notes(), "12 345"));
}

TEST(index_ranges) {
  typedef void (^RangeBlock)(NSRange, BOOL*);
  NSMutableIndexSet* ranges = [NSMutableIndexSet indexSetWithIndexesInRange:NSMakeRange(1, 2)];
  [ranges addIndexesInRange:NSMakeRange(6, 3)];
  NSIndexSet* indexes = ranges;
  WITH_BLOCK(RangeBlock, (^(NSRange range, BOOL*) {
               [witness note:[NSString stringWithFormat:@"%lu+%lu", range.location, range.length]];
             }),
             [indexes enumerateRangesUsingBlock:block];
             [indexes enumerateRangesWithOptions:NSEnumerationReverse usingBlock:block];
             [indexes enumerateRangesInRange:NSMakeRange(6, 3) options:0 usingBlock:block];
             CHECK_STR(take_notes(), "1+2 6+3 6+3 1+2 6+3"));
}

TEST(string_lines) {
  typedef void (^LineBlock)(NSString*, BOOL*);
  typedef void (^SubstringBlock)(NSString*, NSRange, NSRange, BOOL*);
  NSString* text = @"one\ntwo\r\nthree";
  WITH_BLOCK(
      LineBlock,
      ^(NSString* line, BOOL*) {
        [witness note:line];
      },
      [text enumerateLinesUsingBlock:block];
      CHECK_STR(take_notes(), "one two three"));
  WITH_BLOCK(
      SubstringBlock,
      ^(NSString* line, NSRange, NSRange, BOOL*) {
        [witness note:line];
      },
      [text enumerateSubstringsInRange:NSMakeRange(0, text.length)
                               options:NSStringEnumerationByLines
                            usingBlock:block];
      CHECK_STR(take_notes(), "one two three"));
}
