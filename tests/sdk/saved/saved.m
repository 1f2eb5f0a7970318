// The files beside this were written by "saved write" on the SDK of gnustep-base 1.28. Without the
// argument it checks that each opens whole. Run it in their folder, which must hold the defaults
// too.
#import <Foundation/Foundation.h>

@interface Runner : NSObject <NSCoding>
@property (copy) NSString* name;
@property int laps;
@property double pace;
@property (weak) Runner* partner;
@end

@implementation Runner
- (void)encodeWithCoder:(NSCoder*)coder {
  if (coder.allowsKeyedCoding) {
    [coder encodeObject:_name forKey:@"name"];
    [coder encodeInt:_laps forKey:@"laps"];
    [coder encodeDouble:_pace forKey:@"pace"];
    [coder encodeConditionalObject:_partner forKey:@"partner"];
  } else {
    [coder encodeObject:_name];
    [coder encodeValuesOfObjCTypes:"id", &_laps, &_pace];
    [coder encodeConditionalObject:_partner];
  }
}

- (instancetype)initWithCoder:(NSCoder*)coder {
  self = [super init];
  if (coder.allowsKeyedCoding) {
    _name = [coder decodeObjectForKey:@"name"];
    _laps = [coder decodeIntForKey:@"laps"];
    _pace = [coder decodeDoubleForKey:@"pace"];
    _partner = [coder decodeObjectForKey:@"partner"];
  } else {
    _name = [coder decodeObject];
    [coder decodeValuesOfObjCTypes:"id", &_laps, &_pace];
    _partner = [coder decodeObject];
  }
  return self;
}

- (BOOL)isEqual:(Runner*)other {
  return [other.name isEqual:_name] && other.laps == _laps && other.pace == _pace &&
         [other.partner.name isEqual:_partner.name] && other.partner.partner == other;
}

- (NSUInteger)hash {
  return _name.hash;
}
@end

static NSDictionary* text_only(void) {
  return @{
    @"plain" : @"relay",
    @"wide" : @"Grüße \"☃\" 😀\n<&>",
    @"empty" : @"",
    @"nested" : @[ @[],
                   @{@"key" : @[ @"a", @"b" ]} ],
    @"data" : [NSData dataWithBytes:"\0\xff\x10" length:3],
  };
}

static NSDictionary* property_list(void) {
  NSMutableDictionary* list = [text_only() mutableCopy];
  list[@"numbers"] = @[ @0, @-7, @70000, @(1LL << 40), @0.25, @-1.5e100 ];
  list[@"flags"] = @[ @YES, @NO ];
  list[@"date"] = [NSDate dateWithTimeIntervalSinceReferenceDate:700000000];
  return list;
}

static NSDictionary* objects(void) {
  Runner *first = [Runner new], *second = [Runner new];
  first.name = @"Åsa", first.laps = 4, first.pace = 61.5, first.partner = second;
  second.name = @"Bo", second.laps = -1, second.partner = first;
  NSMutableDictionary* all = [property_list() mutableCopy];
  [all addEntriesFromDictionary:@{
    @"runners" : @[ first, second ],
    @"null" : [NSNull null],
    @"set" : [NSSet setWithObjects:@1, @"two", nil],
    @"counted" : [[NSCountedSet alloc] initWithArray:@[ @"a", @"a", @"b" ]],
    @"ordered" : [NSOrderedSet orderedSetWithArray:@[ @3, @1 ]],
    @"mutable" : @[ [@"text" mutableCopy], [NSMutableData dataWithLength:2] ],
    @"indexes" : [NSIndexSet indexSetWithIndexesInRange:NSMakeRange(2, 3)],
    @"decimal" : [NSDecimalNumber decimalNumberWithString:@"12345.6789"],
    @"url" : [NSURL fileURLWithPath:@"/tmp/a b"],
    @"uuid" : [[NSUUID alloc] initWithUUIDString:@"E621E1F8-C36C-495A-93FC-0C247A3E6E5F"],
    @"zone" : [NSTimeZone timeZoneWithName:@"Asia/Tokyo"],
    @"styled" : [[NSAttributedString alloc] initWithString:@"bold" attributes:@{@"weight" : @9}],
  }];
  return all;
}

static bool is_writing;
static int faults;

static void compare(NSString* file, NSDictionary* found, NSDictionary* expected) {
  for (NSString* key in expected) {
    if ([expected[key] isEqual:found[key]]) continue;
    faults++;
    NSLog(@"%@ has %@ = %@, not %@", file, key, found[key], expected[key]);
  }
}

static void keep(NSString* file, NSDictionary* value, NSData* (^encode)(id),
                 id (^decode)(NSData*)) {
  if (is_writing) [encode(value) writeToFile:file atomically:NO];
  compare(file, decode([NSData dataWithContentsOfFile:file]), value);
}

static void keep_list(NSString* file, NSDictionary* value, NSPropertyListFormat format) {
  keep(
      file, value,
      ^(id list) {
        return [NSPropertyListSerialization dataWithPropertyList:list
                                                          format:format
                                                         options:0
                                                           error:NULL];
      },
      ^(NSData* data) {
        return [NSPropertyListSerialization propertyListWithData:data
                                                         options:0
                                                          format:NULL
                                                           error:NULL];
      });
}

static void keep_keyed(NSString* file, NSPropertyListFormat format) {
  keep(
      file, objects(),
      ^(id root) {
        NSMutableData* data = [NSMutableData new];
        NSKeyedArchiver* archiver = [[NSKeyedArchiver alloc] initForWritingWithMutableData:data];
        archiver.outputFormat = format;
        [archiver encodeObject:root forKey:@"root"];
        [archiver finishEncoding];
        return data;
      },
      ^(NSData* data) {
        return [NSKeyedUnarchiver unarchiveObjectWithData:data];
      });
}

int main(int count, char** arguments) {
  @autoreleasepool {
    is_writing = strcmp(arguments[count - 1], "write") == 0;
    keep_list(@"openstep.plist", text_only(), NSPropertyListOpenStepFormat);
    keep_list(@"gnustep.plist", property_list(), NSPropertyListGNUstepFormat);
    keep_list(@"gnustep-binary.plist", property_list(), NSPropertyListGNUstepBinaryFormat);
    keep_list(@"xml.plist", property_list(), NSPropertyListXMLFormat_v1_0);
    keep_list(@"binary.plist", property_list(), NSPropertyListBinaryFormat_v1_0);
    keep_keyed(@"xml.archive", NSPropertyListXMLFormat_v1_0);
    keep_keyed(@"binary.archive", NSPropertyListBinaryFormat_v1_0);
    // A keyed archive of 1.28 cannot hold structures.
    NSMutableDictionary* with_structures = [objects() mutableCopy];
    with_structures[@"range"] = [NSValue valueWithRange:NSMakeRange(5, 6)];
    with_structures[@"rect"] = [NSValue valueWithRect:NSMakeRect(1, 2, 3.5, 4)];
    keep(
        @"unkeyed.archive", with_structures,
        ^(id root) {
          return [NSArchiver archivedDataWithRootObject:root];
        },
        ^(NSData* data) {
          return [NSUnarchiver unarchiveObjectWithData:data];
        });

    NSUserDefaults* defaults = NSUserDefaults.standardUserDefaults;
    if (is_writing) {
      for (NSString* key in property_list()) [defaults setObject:property_list()[key] forKey:key];
      [defaults synchronize];
    }
    compare(@"saved.plist", [defaults dictionaryRepresentation], property_list());
  }
  return faults != 0;
}
