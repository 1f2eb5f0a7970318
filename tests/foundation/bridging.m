// Core Foundation's objects as Foundation's, and Foundation's as Core Foundation's.
#include <objc/runtime.h>

#include "support/witness.h"

#define CHECK_EQUAL(actual, ...) \
  CHECK([(actual) isEqual:(__VA_ARGS__)] && [(__VA_ARGS__) isEqual:(actual)])

static NSString* const greeting = @"Grüße, wide wörld ☃";

static NSMutableString* cf_string(NSString* text) {
  CFMutableStringRef string = CFStringCreateMutable(NULL, 0);
  CFStringAppendCString(string, text.UTF8String, kCFStringEncodingUTF8);
  return CFBridgingRelease(string);
}

// Each of these gives an empty object from either side.
static NSArray<NSMutableArray*>* arrays(void) {
  return @[
    CFBridgingRelease(CFArrayCreateMutable(NULL, 0, &kCFTypeArrayCallBacks)), [NSMutableArray new]
  ];
}

static NSArray<NSMutableDictionary*>* dictionaries(void) {
  CFTypeRef made = CFDictionaryCreateMutable(NULL, 0, &kCFTypeDictionaryKeyCallBacks,
                                             &kCFTypeDictionaryValueCallBacks);
  return @[ CFBridgingRelease(made), [NSMutableDictionary new] ];
}

static NSArray<NSMutableSet*>* sets(void) {
  return
      @[ CFBridgingRelease(CFSetCreateMutable(NULL, 0, &kCFTypeSetCallBacks)), [NSMutableSet new] ];
}

TEST(ownership_passes_through_a_pointer) {
  __block CFTypeRef context;
  in_dead_frame(^{
    context = CFBridgingRetain([Witness new]);
  });
  CFRelease(CFRetain(context));
  CHECK(witness_lives());
  in_dead_frame(^{
    [CFBridgingRelease(context) note:@"back"];
  });
  CHECK(!witness_lives());
  in_dead_frame(^{
    CFAutorelease(CFBridgingRetain([Witness new]));
  });
  CHECK(!witness_lives());
  CHECK(!CFBridgingRetain(nil) && !CFBridgingRelease(NULL));
  CHECK_STR(take_notes(), "back");
}

TEST(weak_references_and_associations_end_with_the_object) {
  static char key;
  CFTypeRef objects[] = {CFArrayCreateMutable(NULL, 0, NULL), CFUUIDCreate(NULL),
                         CFDateCreate(NULL, 1), CFLocaleCreate(NULL, CFSTR("fr_FR"))};
  for (size_t i = 0; i < 4; i++) {
    __weak id seen = (__bridge id)objects[i];
    @autoreleasepool {
      CHECK(seen);
      objc_setAssociatedObject(seen, &key, [Witness new], OBJC_ASSOCIATION_RETAIN);
    }
    CHECK_EQ(CFGetRetainCount(objects[i]), 1);
    CFRelease(objects[i]);
    CHECK(!seen && !witness_lives());
  }
}

TEST(constants_are_foundations) {
  static const CFStringRef name = CFSTR("name");
  CHECK((id)kCFNull == [NSNull null] && (id)kCFNull == [NSNull new]);
  CHECK((id)kCFBooleanTrue == (id) @YES && (id)kCFBooleanFalse == (id) @NO);
  NSArray* parsed = [NSJSONSerialization JSONObjectWithData:[NSData dataWithBytes:"[true,null]"
                                                                           length:11]
                                                    options:0
                                                      error:NULL];
  CHECK(parsed[0] == (id)kCFBooleanTrue && parsed[1] == (id)kCFNull);
  CHECK(CFBooleanGetValue((__bridge CFBooleanRef)parsed[0]));
  CHECK_EQUAL((__bridge id)name, @"name");
}

TEST(type_ids) {
  NSArray* objects = @[
    @"s", greeting, @1, @1.5, @YES, NSNull.null, @[], @{}, [NSSet set], [NSData data], [NSDate date]
  ];
  const CFTypeID types[] = {CFStringGetTypeID(), CFStringGetTypeID(),     CFNumberGetTypeID(),
                            CFNumberGetTypeID(), CFBooleanGetTypeID(),    CFNullGetTypeID(),
                            CFArrayGetTypeID(),  CFDictionaryGetTypeID(), CFSetGetTypeID(),
                            CFDataGetTypeID(),   CFDateGetTypeID()};
  for (NSUInteger i = 0; i < objects.count; i++) {
    CHECK_EQ(CFGetTypeID((__bridge CFTypeRef)objects[i]), types[i]);
    CHECK_EQUAL(CFBridgingRelease(CFCopyDescription((__bridge CFTypeRef)objects[i])),
                [objects[i] description]);
  }
}

TEST(cf_strings_take_foundations_messages) {
  for (NSString* text in @[ @"plain wide", greeting ]) {
    NSMutableString* string = cf_string(text);
    CHECK_EQUAL(string, text);
    CHECK_EQ(string.hash, text.hash);
    CHECK_STR(string.UTF8String, text.UTF8String);
    CHECK_EQUAL([string dataUsingEncoding:NSUTF8StringEncoding],
                [text dataUsingEncoding:NSUTF8StringEncoding]);
    CHECK_EQUAL([string stringByReplacingOccurrencesOfString:@"wide" withString:@"big"],
                [text stringByReplacingOccurrencesOfString:@"wide" withString:@"big"]);
    CHECK_EQUAL([string componentsSeparatedByString:@" "], [text componentsSeparatedByString:@" "]);
    NSString* copy = [string copy];
    [string appendFormat:@"%d", 7];
    [string deleteCharactersInRange:NSMakeRange(0, 2)];
    CHECK_EQUAL(string, [[copy substringFromIndex:2] stringByAppendingString:@"7"]);
    CHECK_RAISES(NSRangeException, [string characterAtIndex:99]);
  }
}

TEST(string_functions_take_either_kind) {
  for (NSMutableString* object in @[ cf_string(greeting), [greeting mutableCopy] ]) {
    CFMutableStringRef string = (__bridge CFMutableStringRef)object;
    const CFIndex length = CFStringGetLength(string);
    char bytes[64] = "";
    CFIndex used = 0;
    CHECK_EQ(CFStringGetBytes(string, CFRangeMake(2, 3), kCFStringEncodingUTF8, 0, false,
                              (UInt8*)bytes, 64, &used),
             3);
    CHECK_STR(bytes, "üße");
    CHECK(CFStringGetCString(string, bytes, 64, kCFStringEncodingUTF8));
    CHECK_STR(bytes, greeting.UTF8String);
    CFStringInlineBuffer buffer;
    CFStringInitInlineBuffer(string, &buffer, CFRangeMake(0, length));
    CHECK_EQ(CFStringGetCharacterFromInlineBuffer(&buffer, length - 1), 0x2603);
    CHECK(CFStringHasPrefix(string, CFSTR("Grü")) && CFStringHasSuffix(string, CFSTR("d ☃")));
    CHECK(!CFStringHasPrefix(string, CFSTR("wide")) && !CFStringHasSuffix(string, CFSTR("wide")));
    CHECK_EQ(CFStringFind(string, CFSTR("WIDE"), kCFCompareCaseInsensitive).location, 7);
    CHECK_EQ(CFStringFind(string, CFSTR("wide"), 0).location, 7);
    CHECK_EQ(CFStringCompare(string, CFSTR("H"), 0), kCFCompareLessThan);
    CHECK_EQUAL(CFBridgingRelease(CFStringCreateCopy(NULL, string)), greeting);
    CHECK_EQUAL(CFBridgingRelease(CFStringCreateMutableCopy(NULL, 0, string)), greeting);
    CHECK_EQUAL(CFBridgingRelease(CFStringCreateWithSubstring(NULL, string, CFRangeMake(0, 5))),
                @"Grüße");
    CHECK_EQUAL(CFBridgingRelease(CFStringCreateWithFormat(NULL, NULL, CFSTR("%d %@"), 4, string)),
                [@"4 " stringByAppendingString:greeting]);
    CFStringDelete(string, CFRangeMake(5, length - 5));
    CFStringLowercase(string, NULL);
    CFStringAppend(string, CFSTR("!  "));
    CFStringTrimWhitespace(string);
    CHECK_EQUAL(object, @"grüße!");
  }
  CHECK_EQUAL(CFBridgingRelease(CFURLCreateStringByAddingPercentEscapes(
                  NULL, (CFStringRef) @"a b&ü", NULL, CFSTR("&"), kCFStringEncodingUTF8)),
              @"a%20b%26%C3%BC");
  CFStringEncoding utf8 = CFStringConvertNSStringEncodingToEncoding(NSUTF8StringEncoding);
  CHECK_EQUAL([(id)CFStringConvertEncodingToIANACharSetName(utf8) lowercaseString], @"utf-8");
}

TEST(arrays_of_either_kind) {
  for (NSMutableArray* object in arrays()) {
    CFMutableArrayRef array = (__bridge CFMutableArrayRef)object;
    [object addObject:@"b"];
    CFArrayInsertValueAtIndex(array, 0, CFSTR("a"));
    CFArraySetValueAtIndex(array, 2, CFSTR("a"));
    CFArrayAppendArray(array, (CFArrayRef) @[ @1, @2 ], CFRangeMake(1, 1));
    CHECK_EQUAL(object, @[ @"a", @"b", @"a", @2 ]);
    const CFRange all = CFRangeMake(0, CFArrayGetCount((CFArrayRef)object));
    CHECK_EQ(CFArrayGetFirstIndexOfValue(array, all, CFSTR("z")), kCFNotFound);
    CHECK(!CFArrayContainsValue(array, all, CFSTR("z")));
    CHECK_EQ(CFArrayGetLastIndexOfValue(array, all, CFSTR("a")), 2);
    CHECK_EQ(CFArrayGetCountOfValue(array, all, CFSTR("a")), 2);
    NSArray* copy = CFBridgingRelease(CFArrayCreateCopy(NULL, array));
    CFArrayReplaceValues(array, CFRangeMake(0, 3), (const void*[]){CFSTR("c")}, 1);
    CHECK_STR(joined(object), "c 2");
    CHECK_STR(joined(copy), "a b a 2");
    CHECK_RAISES(NSRangeException, (void)object[2]);
    in_dead_frame(^{
      object[0] = [Witness new];
    });
    [object removeAllObjects];
    CHECK(!witness_lives());
  }
}

TEST(dictionaries_of_either_kind) {
  for (NSMutableDictionary* object in dictionaries()) {
    CFMutableDictionaryRef table = (__bridge CFMutableDictionaryRef)object;
    const int seven = 7;
    id cf_seven = CFBridgingRelease(CFNumberCreate(NULL, kCFNumberIntType, &seven));
    object[cf_seven] = @"seven";
    CFDictionarySetValue(table, (__bridge CFTypeRef)cf_string(greeting), CFSTR("hello"));
    CFDictionaryAddValue(table, (__bridge CFTypeRef)greeting, CFSTR("ignored"));
    CFDictionaryReplaceValue(table, CFSTR("absent"), CFSTR("ignored"));
    CHECK_EQUAL(object, @{@7 : @"seven", greeting : @"hello"});
    const void* found = NULL;
    CHECK(CFDictionaryGetValueIfPresent(table, (__bridge CFTypeRef) @7, &found) &&
          CFEqual(found, CFSTR("seven")));
    CHECK_EQUAL(CFBridgingRelease(CFDictionaryCreateMutableCopy(NULL, 0, table)), [object copy]);
    for (int i = 100; i < 140; i++) object[@(i)] = @(i);
    NSMutableSet* keys = [NSMutableSet new];
    for (id key in object) [keys addObject:key];
    CHECK_EQ(keys.count, 42);
    CHECK_EQ(object.allValues.count, 42);
  }
}

TEST(sets_of_either_kind) {
  for (NSMutableSet* object in sets()) {
    CFMutableSetRef set = (__bridge CFMutableSetRef)object;
    for (int i = 0; i < 40; i++) CFSetAddValue(set, (__bridge CFTypeRef) @(i % 20));
    [object removeObject:@19];
    int sum = 0;
    for (NSNumber* number in object) sum += number.intValue;
    CHECK_EQ(sum, 171);
    CHECK(CFSetContainsValue(set, (__bridge CFTypeRef) @3) && !CFSetGetValue(set, CFSTR("3")));
    CHECK_EQUAL(CFBridgingRelease(CFSetCreateCopy(NULL, set)),
                [NSSet setWithArray:object.allObjects]);
  }
}

TEST(numbers_data_dates_and_errors) {
  const double half = 0.5;
  NSNumber* number = CFBridgingRelease(CFNumberCreate(NULL, kCFNumberDoubleType, &half));
  CHECK_EQUAL(number, @0.5);
  CHECK(number.boolValue == (@0.5).boolValue && [number.description isEqual:@"0.5"]);
  long long big = 0;
  CHECK(CFNumberGetValue((CFNumberRef) @(1LL << 62), kCFNumberLongLongType, &big) &&
        big == 1LL << 62);

  NSMutableData* data = CFBridgingRelease(CFDataCreateMutable(NULL, 0));
  [data appendBytes:"ab" length:2];
  CFDataAppendBytes((CFMutableDataRef)data, (const UInt8*)"c", 1);
  NSData* abc = [NSData dataWithBytes:"abc" length:3];
  CHECK_EQUAL([data copy], abc);
  CHECK_EQUAL(CFBridgingRelease(CFDataCreateCopy(NULL, (CFDataRef)abc)), data);

  NSDate* date = CFBridgingRelease(CFDateCreate(NULL, 60));
  CHECK_EQUAL(date, [NSDate dateWithTimeIntervalSinceReferenceDate:60]);
  CHECK_EQ(CFDateCompare((CFDateRef)date, (CFDateRef)[NSDate date], NULL), kCFCompareLessThan);

  NSError* error = CFBridgingRelease(CFErrorCreate(
      NULL, CFSTR("relay"), 3, (CFDictionaryRef) @{NSLocalizedDescriptionKey : greeting}));
  CHECK(error.code == 3 && [error.description containsString:greeting]);
  CHECK_EQUAL(CFBridgingRelease(CFErrorCopyDescription((__bridge CFErrorRef)error)), greeting);
  CHECK_EQUAL(CFBridgingRelease(CFErrorCopyUserInfo((__bridge CFErrorRef)error)), error.userInfo);
}
