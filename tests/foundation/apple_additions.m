// The methods that the SDK adds to Foundation.
#include "support/witness.h"

#define CHECK_TEXT(text, expected) CHECK_STR((text).UTF8String, expected)

static NSLocale* locale(NSString* name) { return [NSLocale localeWithLocaleIdentifier:name]; }

static void with_folder(void (^body)(NSURL* folder)) {
  char name[] = "additions-XXXXXX";
  CHECK(mkdtemp(name));
  NSFileManager* files = NSFileManager.defaultManager;
  NSURL* here = [NSURL fileURLWithPath:files.currentDirectoryPath isDirectory:YES];
  NSURL* folder = [NSURL fileURLWithFileSystemRepresentation:name
                                                 isDirectory:YES
                                               relativeToURL:here]
                      .absoluteURL;
  body(folder);
  CHECK([files removeItemAtURL:folder error:NULL]);
}

TEST(root_classes) {
  CHECK_TEXT(@[ @1 ].debugDescription, "(1)");
  CHECK_TEXT(NSArray.debugDescription, "NSArray");
  CHECK([NSProtocolChecker isSubclassOfClass:NSProxy.class] &&
        ![NSProxy isSubclassOfClass:NSObject.class]);
  CHECK([[NSProxy alloc].debugDescription containsString:@"NSProxy"]);
}

TEST(values) {
  NSError* cause = [NSError errorWithDomain:@"cause" code:1 userInfo:nil];
  NSDictionary* details = @{
    NSUnderlyingErrorKey : cause,
    NSMultipleUnderlyingErrorsKey : @[ cause ],
    NSHelpAnchorErrorKey : @"help"
  };
  NSError* error = [NSError errorWithDomain:@"effect" code:2 userInfo:details];
  CHECK(error.underlyingErrors.count == 2 && cause.underlyingErrors.count == 0);
  CHECK_TEXT(error.helpAnchor, "help");

  NSNotification* note = [[NSNotification alloc] initWithName:@"name"
                                                       object:cause
                                                     userInfo:details];
  CHECK(note.object == cause && note.userInfo.count == 3);

  int number;
  [[NSValue value:&(int){7} withObjCType:@encode(int)] getValue:&number size:sizeof number];
  CHECK_EQ(number, 7);
  CHECK_RAISES(NSInvalidArgumentException, [@1.5 getValue:&number size:sizeof number]);

  NSUUID* low = [[NSUUID alloc] initWithUUIDString:@"90000000-0000-0000-0000-000000000000"];
  NSUUID* high = [[NSUUID alloc] initWithUUIDString:@"a0000000-0000-0000-0000-000000000000"];
  CHECK_EQ([low compare:high], NSOrderedAscending);
}

TEST(versions) {
  NSProcessInfo* process = NSProcessInfo.processInfo;
  NSOperatingSystemVersion version = process.operatingSystemVersion;
  CHECK([process isOperatingSystemAtLeastVersion:version]);
  CHECK([process isOperatingSystemAtLeastVersion:(NSOperatingSystemVersion){10, 15, 7}]);
  version.patchVersion++;
  CHECK(![process isOperatingSystemAtLeastVersion:version]);
  CHECK(NSFoundationVersionNumber > NSFoundationVersionNumber_iOS_9_x_Max);
  CHECK([process.userName isEqual:NSUserName()]);
}

TEST(case_and_folding) {
  CHECK_TEXT([@"Iß" lowercaseStringWithLocale:locale(@"tr")], "ıß");
  CHECK_TEXT([@"iß" uppercaseStringWithLocale:nil], "ISS");
  CHECK_EQ([[@"" stringByPaddingToLength:50 withString:@"ß"
                         startingAtIndex:0] uppercaseStringWithLocale:nil]
               .length,
           100);
  CHECK_TEXT([@"ijs ÉTÉ" capitalizedStringWithLocale:locale(@"nl")], "IJs Été");
  CHECK_TEXT(@"é".localizedUppercaseString.localizedLowercaseString.localizedCapitalizedString,
             "É");
  const NSStringCompareOptions all =
      NSCaseInsensitiveSearch | NSDiacriticInsensitiveSearch | NSWidthInsensitiveSearch;
  CHECK_TEXT([@"ÉＡ^한" stringByFoldingWithOptions:all locale:nil], "ea^한");
  CHECK([@"Café" localizedCaseInsensitiveContainsString:@"FÉ"] &&
        ![@"Café" localizedCaseInsensitiveContainsString:@"FE"]);
  CHECK([@"Café" localizedStandardContainsString:@"FE"] &&
        ![@"Café" localizedStandardContainsString:@""]);
  CHECK_STR(joined([@[ @"b1", @"A10", @"a9" ]
                sortedArrayUsingSelector:@selector(localizedStandardCompare:)]),
            "a9 A10 b1");
}

TEST(transforms) {
  NSString* latin = [@"你好" stringByApplyingTransform:NSStringTransformMandarinToLatin reverse:NO];
  CHECK_TEXT([latin stringByApplyingTransform:NSStringTransformStripDiacritics reverse:NO],
             "ni hao");
  CHECK_TEXT([@"A" stringByApplyingTransform:NSStringTransformFullwidthToHalfwidth reverse:YES],
             "Ａ");
  CHECK(![@"A" stringByApplyingTransform:@"Nowhere-Nothing" reverse:NO]);
}

TEST(bytes_of_a_string) {
  NSString* text = @"aé😀z";
  const size_t fitting[] = {0, 1, 1, 3, 3, 3, 3, 7, 8};
  for (NSUInteger room = 0; room <= 8; room++) {
    char bytes[9] = "";
    NSUInteger used;
    NSRange rest;
    BOOL any = [text getBytes:bytes
                    maxLength:room
                   usedLength:&used
                     encoding:NSUTF8StringEncoding
                      options:0
                        range:NSMakeRange(0, 5)
               remainingRange:&rest];
    CHECK(any == (room > 0) && used == fitting[room]);
    CHECK([[@(bytes) stringByAppendingString:[text substringWithRange:rest]] isEqual:text]);
  }
  NSUInteger used;
  [text getBytes:NULL
           maxLength:0
          usedLength:&used
            encoding:NSASCIIStringEncoding
             options:0
               range:NSMakeRange(0, 5)
      remainingRange:NULL];
  CHECK_EQ(used, 1);
  CHECK_RAISES(NSRangeException, [text getBytes:NULL
                                          maxLength:0
                                         usedLength:NULL
                                           encoding:NSUTF8StringEncoding
                                            options:0
                                              range:NSMakeRange(1, 5)
                                     remainingRange:NULL]);
}

TEST(scanning_and_templates) {
  NSScanner* scanner = [NSScanner scannerWithString:@" +18446744073709551614 + 1"];
  unsigned long long number;
  CHECK([scanner scanUnsignedLongLong:&number] && number == ULLONG_MAX - 1);
  CHECK(![scanner scanUnsignedLongLong:&number] && scanner.scanLocation == 22);
  CHECK_TEXT([NSRegularExpression escapedTemplateForString:@"$1\\"], "\\$1\\\\");
  CHECK_TEXT(NSLocalizedStringWithDefaultValue(@"key", nil, NSBundle.mainBundle, @"value", @""),
             "value");
}

TEST(runs_of_attributes) {
  NSMutableAttributedString* text = [[NSMutableAttributedString alloc] initWithString:@"abcdef"];
  [text addAttribute:@"bold" value:@1 range:NSMakeRange(1, 3)];
  [text addAttribute:@"size" value:@9 range:NSMakeRange(3, 3)];
  Witness* witness = [Witness new];
  NSAttributedString* fixed = text;
  [fixed enumerateAttributesInRange:NSMakeRange(0, 5)
                            options:NSAttributedStringEnumerationReverse
                         usingBlock:^(NSDictionary* attributes, NSRange range, BOOL* stop) {
                           [witness note:[text.string substringWithRange:range]];
                           *stop = range.location == 1;
                         }];
  CHECK_STR(take_notes(), "e d bc");
  [fixed enumerateAttribute:@"bold"
                    inRange:NSMakeRange(0, 6)
                    options:0
                 usingBlock:^(id value, NSRange range, BOOL* stop) {
                   [witness note:[text.string substringWithRange:range]];
                   if (value) [text replaceCharactersInRange:range withString:@"-"];
                 }];
  CHECK_STR(take_notes(), "a bcd ef");
}

static const char* tokens(NSString* text, NSUInteger start, CFOptionFlags unit) {
  CFRange range = CFRangeMake((CFIndex)start, (CFIndex)(text.length - start));
  CFStringTokenizerRef tokenizer =
      CFStringTokenizerCreate(NULL, (__bridge CFStringRef)text, range, unit, NULL);
  NSMutableArray* found = [NSMutableArray array];
  while (CFStringTokenizerAdvanceToNextToken(tokenizer) != kCFStringTokenizerTokenNone) {
    range = CFStringTokenizerGetCurrentTokenRange(tokenizer);
    [found addObject:[text substringWithRange:NSMakeRange((NSUInteger)range.location,
                                                          (NSUInteger)range.length)]];
  }
  CHECK_EQ(CFStringTokenizerGetCurrentTokenRange(tokenizer).location, kCFNotFound);
  CFRelease(tokenizer);
  return [found componentsJoinedByString:@"|"].UTF8String;
}

TEST(tokenizer) {
  CHECK_STR(tokens(@"So, it's 3.5 m. Été!", 2, kCFStringTokenizerUnitWord), "it's|3.5|m|Été");
  CHECK_STR(tokens(@"One two. Three", 0, kCFStringTokenizerUnitSentence), "One two. |Three");
  CHECK_STR(tokens(@"a, b", 0, kCFStringTokenizerUnitWordBoundary), "a|,| |b");
  CHECK(!CFStringTokenizerCreate(NULL, CFSTR("a"), CFRangeMake(1, 1), 0, NULL));
}

static CFComparisonResult compare_numbers(const void* a, const void* b, void* context) {
  return (CFComparisonResult)[(__bridge NSNumber*)a compare:(__bridge NSNumber*)b];
}

TEST(collections_keep_their_callbacks) {
  CFArrayCallBacks array_callbacks = kCFTypeArrayCallBacks;
  CFBinaryHeapCallBacks heap_callbacks = {.compare = compare_numbers};
  CFMutableArrayRef array = CFArrayCreateMutable(NULL, 0, &array_callbacks);
  CFBinaryHeapRef heap = CFBinaryHeapCreate(NULL, 0, &heap_callbacks, NULL);
  memset(&array_callbacks, 0xff, sizeof array_callbacks);
  memset(&heap_callbacks, 0xff, sizeof heap_callbacks);
  for (NSNumber* number in @[ @2, @1, @3 ]) {
    CFArrayAppendValue(array, (__bridge void*)number);
    CFBinaryHeapAddValue(heap, (__bridge void*)number);
  }
  CHECK_EQ(CFArrayGetCount(array), 3);
  CHECK([(__bridge id)CFBinaryHeapGetMinimum(heap) isEqual:@1]);
  CFRelease(heap);
  CFRelease(array);
}

TEST(heap_gives_values_in_order) {
  CFBinaryHeapRef heap = CFBinaryHeapCreate(NULL, 0, NULL, NULL);
  uint64_t seed = 1;
  for (int i = 0; i < 200; i++) CFBinaryHeapAddValue(heap, (void*)(uintptr_t)test_random(&seed));
  for (uintptr_t last = 0; CFBinaryHeapGetCount(heap) > 0; CFBinaryHeapRemoveMinimumValue(heap)) {
    CHECK((uintptr_t)CFBinaryHeapGetMinimum(heap) >= last);
    last = (uintptr_t)CFBinaryHeapGetMinimum(heap);
  }
  CFRelease(heap);
}

TEST(fields_of_decimals) {
  NSDecimal none = [NSDecimalNumber decimalNumberWithString:@"x"].decimalValue;
  CHECK(none._length == 0 && none._isNegative && NSDecimalIsNotANumber(&none));
  NSDecimal some = [NSDecimalNumber decimalNumberWithString:@"-1.5"].decimalValue;
  CHECK(some._length > 0 && some._isNegative && some._exponent == -1);
  CHECK(![NSDecimalNumber decimalNumberWithString:@"-0"].decimalValue._isNegative);
}

TEST(dictionaries) {
  NSMutableDictionary* table =
      [NSMutableDictionary dictionaryWithSharedKeySet:[NSDictionary sharedKeySetForKeys:@[ @1 ]]];
  table[@1] = @"one";
  table[@2] = @"two";
  __unsafe_unretained id keys[2] = {nil, nil}, objects[2] = {nil, nil};
  [table getObjects:objects andKeys:keys count:1];
  CHECK(objects[0] && table[keys[0]] == objects[0] && !keys[1]);
}

TEST(indexes) {
  NSIndexSet* set = [NSIndexSet indexSetWithIndexesInRange:NSMakeRange(1, 8)];
  BOOL (^even)(NSUInteger, BOOL*) = ^BOOL(NSUInteger index, BOOL* stop) {
    return index % 2 == 0;
  };
  CHECK_EQ([set indexPassingTest:even], 2);
  CHECK_EQ([set indexWithOptions:NSEnumerationReverse passingTest:even], 8);
  CHECK_EQ([set indexInRange:NSMakeRange(3, 3) options:NSEnumerationReverse passingTest:even], 4);
  CHECK_EQ([set indexInRange:NSMakeRange(3, 1) options:0 passingTest:even], NSNotFound);
  CHECK_EQ([set indexesPassingTest:even].count, 4);
  CHECK_EQ([set indexesInRange:NSMakeRange(4, 3) options:0 passingTest:even].count, 2);
  CHECK_EQ([set indexesWithOptions:NSEnumerationReverse
                       passingTest:^(NSUInteger index, BOOL* stop) {
                         return *stop = YES;
                       }]
               .firstIndex,
           8);

  NSUInteger steps[] = {4, 5, 6};
  NSIndexPath* path = [NSIndexPath indexPathWithIndexes:steps length:3];
  [path getIndexes:steps range:NSMakeRange(2, 1)];
  CHECK_EQ(steps[0], 6);
  CHECK_RAISES(NSRangeException, [path getIndexes:steps range:NSMakeRange(2, 2)]);
}

@interface Playlist : Witness
@property (copy) NSOrderedSet* songs;
@end

@implementation Playlist
- (void)observeValueForKeyPath:(NSString*)path
                      ofObject:(id)object
                        change:(NSDictionary*)change
                       context:(void*)context {
  [self note:[NSString stringWithFormat:@"%@@%lu", change[NSKeyValueChangeKindKey],
                                        [change[NSKeyValueChangeIndexesKey] firstIndex]]];
}
@end

TEST(ordered_set_through_a_key) {
  Playlist* list = [Playlist new];
  [list addObserver:list forKeyPath:@"songs" options:0 context:NULL];
  NSMutableOrderedSet* songs = [@{@"list" : list} mutableOrderedSetValueForKeyPath:@"list.songs"];
  [songs addObjectsFromArray:@[ @"a", @"b", @"a", @"c" ]];
  [songs replaceObjectAtIndex:1 withObject:@"d"];
  [songs removeObject:@"a"];
  CHECK_RAISES(NSRangeException, [songs removeObjectAtIndex:2]);
  [list removeObserver:list forKeyPath:@"songs"];
  CHECK_STR(take_notes(), "2@0 2@1 2@2 4@1 3@0");
  CHECK_STR(joined(list.songs.array), "d c");
  CHECK_STR(joined(songs.array), "d c");
}

TEST(data) {
  NSData* data = [[NSData alloc] initWithBase64Encoding:@"YW\nJj"];
  CHECK_TEXT(data.base64Encoding, "YWJj");
  __block NSUInteger seen = 0;
  [data enumerateByteRangesUsingBlock:^(const void* bytes, NSRange range, BOOL* stop) {
    CHECK(memcmp(bytes, &"abc"[range.location], range.length) == 0);
    seen += range.length;
  }];
  CHECK_EQ(seen, 3);
}

TEST(json_options) {
  NSDictionary* letters = @{@"d" : @1, @"b" : @2, @"a" : @3, @"c" : @4, @"e" : @"/"};
  NSData* json = [NSJSONSerialization
      dataWithJSONObject:@[
        @{@"z" : letters,
          @"y" : @0}
      ]
                 options:NSJSONWritingSortedKeys | NSJSONWritingWithoutEscapingSlashes
                   error:NULL];
  NSString* text = [[NSString alloc] initWithData:json encoding:NSUTF8StringEncoding];
  CHECK_TEXT([text stringByReplacingOccurrencesOfString:@" " withString:@""],
             "[{\"y\":0,\"z\":{\"a\":3,\"b\":2,\"c\":4,\"d\":1,\"e\":\"/\"}}]");
  json = [NSJSONSerialization dataWithJSONObject:@"alone"
                                         options:NSJSONWritingFragmentsAllowed
                                           error:NULL];
  CHECK([[NSJSONSerialization JSONObjectWithData:json
                                         options:NSJSONReadingFragmentsAllowed
                                           error:NULL] isEqual:@"alone"]);
}

TEST(property_lists_in_files) {
  with_folder(^(NSURL* folder) {
    NSURL* url = [folder URLByAppendingPathComponent:@"list"];
    NSError* error;
    CHECK(![NSData dataWithContentsOfURL:url options:NSDataReadingMappedIfSafe error:&error]);
    CHECK(error.code == NSFileReadNoSuchFileError &&
          [error.userInfo[NSUnderlyingErrorKey] code] == ENOENT);
    CHECK(![NSData dataWithContentsOfFile:folder.path options:0 error:&error] &&
          error.code == NSFileReadUnknownError);
    CHECK([@[ @1 ] writeToURL:url error:NULL]);
    CHECK([@[] writeToURL:[url URLByAppendingPathExtension:@"plist"] error:NULL]);
    CHECK_EQ([[NSBundle bundleWithURL:folder] URLsForResourcesWithExtension:@"plist"
                                                               subdirectory:nil]
                 .count,
             1);
    CHECK([[NSArray arrayWithContentsOfURL:url error:NULL] isEqual:@[ @1 ]]);
    CHECK(![NSDictionary dictionaryWithContentsOfURL:url error:&error] &&
          error.code == NSFileReadCorruptFileError);
    CHECK([@{@"a" : @1} writeToURL:url error:NULL]);
    CHECK([[NSDictionary dictionaryWithContentsOfURL:url error:NULL] isEqual:@{@"a" : @1}]);
    CHECK(![@[ folder ] writeToURL:url error:&error] &&
          error.code == NSPropertyListWriteInvalidError);
  });
}

TEST(links_and_resource_values) {
  with_folder(^(NSURL* folder) {
    NSFileManager* files = NSFileManager.defaultManager;
    NSURL* file = [folder URLByAppendingPathComponent:@".é"];
    NSURL* link = [folder URLByAppendingPathComponent:@"link"];
    NSOutputStream* stream = [NSOutputStream outputStreamWithURL:file append:NO];
    [stream open];
    CHECK_EQ([stream write:(const uint8_t*)"abc" maxLength:3], 3);
    [stream close];

    NSError* error;
    CHECK([files createSymbolicLinkAtURL:link withDestinationURL:file error:NULL]);
    CHECK(![files createSymbolicLinkAtURL:link withDestinationURL:file error:&error] &&
          error.code == NSFileWriteFileExistsError);
    CHECK([[files destinationOfSymbolicLinkAtPath:link.path error:NULL] isEqual:file.path]);
    CHECK_EQ([files subpathsOfDirectoryAtPath:folder.path error:NULL].count, 2);
    CHECK(![files subpathsOfDirectoryAtPath:file.path error:NULL]);

    NSArray* keys =
        @[ NSURLFileSizeKey, NSURLIsHiddenKey, NSURLIsDirectoryKey, NSURLLabelColorKey ];
    NSDictionary* expected =
        @{NSURLFileSizeKey : @3,
          NSURLIsHiddenKey : @YES,
          NSURLIsDirectoryKey : @NO};
    CHECK([[file resourceValuesForKeys:keys error:NULL] isEqual:expected]);
    NSNumber* is_link;
    CHECK([link getResourceValue:&is_link forKey:NSURLIsSymbolicLinkKey error:NULL] &&
          is_link.boolValue);
    CHECK(![[folder URLByAppendingPathComponent:@"none"] resourceValuesForKeys:keys error:&error] &&
          error.code == NSFileReadNoSuchFileError);

    char path[PATH_MAX];
    CHECK([file getFileSystemRepresentation:path maxLength:sizeof path] && access(path, R_OK) == 0);
    CHECK(![file getFileSystemRepresentation:path maxLength:strlen(file.fileSystemRepresentation)]);
    CHECK(folder.hasDirectoryPath && !file.hasDirectoryPath);
    CHECK(files.homeDirectoryForCurrentUser.hasDirectoryPath && files.temporaryDirectory.fileURL);
  });
}

TEST(file_handles_give_errors) {
  NSPipe* pipe = [NSPipe pipe];
  NSData* data = [NSData dataWithBytes:"abc" length:3];
  NSError* error;
  CHECK([pipe.fileHandleForWriting writeData:data error:NULL]);
  CHECK(![pipe.fileHandleForWriting synchronizeAndReturnError:NULL]);
  CHECK([pipe.fileHandleForWriting closeAndReturnError:NULL]);
  CHECK(![pipe.fileHandleForWriting writeData:data error:&error] &&
        error.code == NSFileWriteUnknownError);
  CHECK_EQ([pipe.fileHandleForReading readDataUpToLength:1 error:NULL].length, 1);
  CHECK_EQ([pipe.fileHandleForReading readDataToEndOfFileAndReturnError:NULL].length, 2);
}

TEST(requests) {
  with_folder(^(NSURL* folder) {
    NSURL* url = [folder URLByAppendingPathComponent:@"page"];
    CHECK([[NSData dataWithBytes:"abc" length:3] writeToURL:url atomically:NO]);
    NSMutableURLRequest* request = [NSMutableURLRequest requestWithURL:url];
    CHECK(request.allowsCellularAccess && !request.HTTPShouldUsePipelining);
    request.allowsCellularAccess = NO;
    request.HTTPShouldUsePipelining = YES;
    request.networkServiceType = NSURLNetworkServiceTypeVideo;
    NSURLRequest* copy = [request copy];
    CHECK(!copy.allowsCellularAccess && copy.HTTPShouldUsePipelining &&
          copy.networkServiceType == NSURLNetworkServiceTypeVideo);

    Witness* witness = [Witness new];
    [NSURLConnection
        sendAsynchronousRequest:request
                          queue:[NSOperationQueue new]
              completionHandler:^(NSURLResponse* response, NSData* data, NSError* error) {
                [witness note:@(data.length)];
              }];
    WAIT_UNTIL(note_count() == 1);
    CHECK_STR(take_notes(), "3");

    NSHTTPURLResponse* response = [[NSHTTPURLResponse alloc] initWithURL:url
                                                              statusCode:200
                                                             HTTPVersion:@"HTTP/1.1"
                                                            headerFields:@{@"ETag" : @"x"}];
    CHECK_TEXT([response valueForHTTPHeaderField:@"etag"], "x");
  });
}

@interface Errand : NSOperation
@end

@implementation Errand
- (BOOL)isAsynchronous {
  return YES;
}
@end

TEST(operations_and_hints) {
  NSOperation* operation = [NSOperation new];
  CHECK(!operation.asynchronous && !operation.concurrent && [Errand new].concurrent);
  CHECK_EQ(operation.qualityOfService, NSQualityOfServiceDefault);
  operation.name = @"errand";
  operation.qualityOfService = NSQualityOfServiceUtility;
  CHECK([operation.name isEqual:@"errand"] &&
        operation.qualityOfService == NSQualityOfServiceUtility);
  NSTimer* timer = [NSTimer timerWithTimeInterval:1
                                           target:operation
                                         selector:@selector(start)
                                         userInfo:nil
                                          repeats:NO];
  timer.tolerance = 0.5;
  CHECK(timer.tolerance == 0.5);
}

TEST(days) {
  NSCalendar* calendar = [NSCalendar calendarWithIdentifier:NSCalendarIdentifierGregorian];
  calendar.timeZone = [NSTimeZone timeZoneWithName:@"Europe/Paris"];
  // The clocks went forward in the following night.
  NSDate* noon = [calendar dateWithEra:1
                                  year:2024
                                 month:3
                                   day:30
                                  hour:12
                                minute:0
                                second:0
                            nanosecond:0];
  CHECK_EQ(noon.timeIntervalSince1970, 1711796400);
  NSDate* next = [calendar dateByAddingUnit:NSCalendarUnitDay value:1 toDate:noon options:0];
  CHECK_EQ([next timeIntervalSinceDate:noon], 23 * 3600);
  CHECK_EQ([[calendar dateByAddingUnit:NSCalendarUnitWeekOfYear value:-1 toDate:noon
                               options:0] timeIntervalSinceDate:noon],
           -7 * 86400);
  NSDate* midnight = [calendar startOfDayForDate:next];
  CHECK_EQ([next timeIntervalSinceDate:midnight], 11 * 3600);
  CHECK([calendar isDate:midnight inSameDayAsDate:next] && ![calendar isDate:midnight
                                                               inSameDayAsDate:noon]);

  // Here it is about noon now.
  calendar.timeZone = [NSTimeZone timeZoneForSecondsFromGMT:(12 - time(NULL) / 3600 % 24) * 3600];
  NSDate* later = [NSDate dateWithTimeIntervalSinceNow:86400];
  CHECK([calendar isDateInToday:[NSDate date]] && ![calendar isDateInToday:later]);
  CHECK([calendar isDateInTomorrow:later] && ![calendar isDateInYesterday:later]);
  CHECK([calendar isDateInYesterday:[NSDate dateWithTimeIntervalSinceNow:-86400]]);
}

TEST(locales) {
  NSLocale* german = locale(@"de_DE");
  CHECK_STR(joined(@[
              german.decimalSeparator, german.groupingSeparator, german.currencyCode,
              german.currencySymbol
            ]),
            ", . EUR €");
  CHECK(german.usesMetricSystem && !locale(@"en_US").usesMetricSystem);
  CHECK_TEXT([german localizedStringForLanguageCode:@"fr"], "Französisch");
  CHECK_TEXT([german localizedStringForCountryCode:@"FR"], "Frankreich");
  CHECK_TEXT([german localizedStringForLocaleIdentifier:@"fr_CA"], "Französisch (Kanada)");
  NSDateFormatter* formatter = [NSDateFormatter new];
  formatter.locale = german;
  [formatter setLocalizedDateFormatFromTemplate:@"MMMMd"];
  CHECK_TEXT(formatter.dateFormat, "d. MMMM");
}

TEST(archivers) {
  id<NSSecureCoding> list = @[ @"a", @1 ];
  CHECK([NSArray supportsSecureCoding]);
  NSKeyedArchiver* archiver = [[NSKeyedArchiver alloc] initRequiringSecureCoding:YES];
  [archiver encodeObject:list forKey:NSKeyedArchiveRootObjectKey];
  NSData* data = archiver.encodedData;
  CHECK(archiver.requiresSecureCoding && [archiver.encodedData isEqual:data]);
  CHECK([[NSKeyedUnarchiver unarchiveObjectWithData:data] isEqual:list]);

  NSError* error;
  NSKeyedUnarchiver* unarchiver = [[NSKeyedUnarchiver alloc] initForReadingFromData:data
                                                                              error:NULL];
  CHECK([unarchiver containsValueForKey:NSKeyedArchiveRootObjectKey]);
  CHECK(![[NSKeyedUnarchiver alloc] initForReadingFromData:[NSData dataWithBytes:"(a)" length:3]
                                                     error:&error]);
  CHECK_EQ(error.code, NSCoderReadCorruptError);
}
