// Strings, in both directions.
// Flags: -fno-objc-arc
#include <pthread.h>

#include "bridging.h"

BRIDGED_CLASS(NSCFString, NSMutableString)

- (NSUInteger)length {
  return (NSUInteger)CFStringGetLength((CFStringRef)self);
}

- (unichar)characterAtIndex:(NSUInteger)index {
  CFRange place = checked_range(NSMakeRange(index, 1), self.length, _cmd);
  return CFStringGetCharacterAtIndex((CFStringRef)self, place.location);
}

- (void)getCharacters:(unichar*)buffer range:(NSRange)range {
  CFStringGetCharacters((CFStringRef)self, checked_range(range, self.length, _cmd), buffer);
}

- (void)replaceCharactersInRange:(NSRange)range withString:(NSString*)string {
  CFStringReplace((CFMutableStringRef)self, checked_range(range, self.length, _cmd),
                  (CFStringRef)(string ? [[string copy] autorelease] : @""));
}
@end

HAS_TYPE_ID(NSString, CFStringGetTypeID())

@implementation NSMutableString (BatonBridging)
- (void)_cfTrimWhitespace {
  [self setString:[self stringByTrimmingCharactersInSet:NSCharacterSet
                                                            .whitespaceAndNewlineCharacterSet]];
}
@end

// A string of Core Foundation's own, in UTF-16, which is the one form that all its code can read.
static CFMutableStringRef copy_part(CFAllocatorRef allocator, CFStringRef string, CFRange range) {
  NSMutableData* characters =
      [[NSMutableData alloc] initWithLength:(NSUInteger)range.length * sizeof(unichar)];
  CFStringGetCharacters(string, range, characters.mutableBytes);
  CFMutableStringRef part = CFStringCreateMutable(allocator, range.length);
  CFStringAppendCharacters(part, characters.bytes, range.length);
  [characters release];
  return part;
}

UPSTREAM(CFStringCreateCopy);
CFStringRef CFStringCreateCopy(CFAllocatorRef allocator, CFStringRef string) {
  if (is_made_by_cf(string)) return upstream_CFStringCreateCopy(allocator, string);
  return (CFStringRef)[(NSString*)string copy];
}

UPSTREAM(CFStringCreateWithSubstring);
CFStringRef CFStringCreateWithSubstring(CFAllocatorRef allocator, CFStringRef string,
                                        CFRange range) {
  if (!is_made_by_cf(string)) return copy_part(allocator, string, range);
  return upstream_CFStringCreateWithSubstring(allocator, string, range);
}

UPSTREAM(CFStringGetBytes);
CFIndex CFStringGetBytes(CFStringRef string, CFRange range, CFStringEncoding encoding, UInt8 loss,
                         Boolean is_external, UInt8* buffer, CFIndex room, CFIndex* used) {
  // Without a buffer, the caller asks how big one must be. UTF-32 with its mark is the widest form.
  if (!buffer) room = 4 * (range.length + 1);
  UInt8* scratch = buffer ? NULL : malloc((size_t)room);
  CFStringRef part = copy_part(NULL, string, range);
  CFIndex converted = upstream_CFStringGetBytes(part, CFRangeMake(0, range.length), encoding, loss,
                                                is_external, buffer ? buffer : scratch, room, used);
  CFRelease(part);
  free(scratch);
  return converted;
}

Boolean CFStringGetCString(CFStringRef string, char* buffer, CFIndex room,
                           CFStringEncoding encoding) {
  if (room < 1) return false;
  const CFRange all = CFRangeMake(0, CFStringGetLength(string));
  CFIndex used = 0;
  CFIndex converted =
      CFStringGetBytes(string, all, encoding, 0, false, (UInt8*)buffer, room - 1, &used);
  buffer[used] = '\0';
  return converted == all.length;
}

// Of Foundation's strings, only a literal has a C string that lives as long as the object.
UPSTREAM(CFStringGetCStringPtr);
const char* CFStringGetCStringPtr(CFStringRef string, CFStringEncoding encoding) {
  if (is_made_by_cf(string)) return upstream_CFStringGetCStringPtr(string, encoding);
  NSString* object = (NSString*)string;
  const bool takes_ascii = encoding == kCFStringEncodingASCII || encoding == kCFStringEncodingUTF8;
  if (!takes_ascii || ![object isKindOfClass:NSConstantString.class]) return NULL;
  return strlen(object.UTF8String) == object.length ? object.UTF8String : NULL;
}

// Upstream's comparison is back to front, and its search ignores most options. Foundation's options
// have the same values, but for these two.
static NSStringCompareOptions to_ns_options(CFStringCompareFlags flags) {
  const NSUInteger own = kCFCompareNonliteral | kCFCompareLocalized;
  return ((NSUInteger)flags & ~own) | (flags & own ? 0 : NSLiteralSearch);
}

CFComparisonResult CFStringCompareWithOptionsAndLocale(CFStringRef string, CFStringRef other,
                                                       CFRange range, CFStringCompareFlags flags,
                                                       CFLocaleRef locale) {
  @autoreleasepool {
    NSLocale* rules = nil;
    if (flags & kCFCompareLocalized) {
      rules = locale
                  ? [NSLocale localeWithLocaleIdentifier:(NSString*)CFLocaleGetIdentifier(locale)]
                  : NSLocale.currentLocale;
    }
    return (CFComparisonResult)[(NSString*)string compare:(NSString*)other
                                                  options:to_ns_options(flags)
                                                    range:to_ns_range(range)
                                                   locale:rules];
  }
}

Boolean CFStringFindWithOptionsAndLocale(CFStringRef string, CFStringRef sought, CFRange range,
                                         CFStringCompareFlags flags, CFLocaleRef locale,
                                         CFRange* place) {
  if (CFStringGetLength(sought) == 0) return false;
  NSRange found = [(NSString*)string rangeOfString:(NSString*)sought
                                           options:to_ns_options(flags)
                                             range:to_ns_range(range)];
  if (found.length > 0 && place) *place = to_cf_range(found);
  return found.length > 0;
}

// C's CFSTR(). Upstream reads its table of these while another thread may be changing it.
UPSTREAM(__CFStringMakeConstantString);
CFStringRef __CFStringMakeConstantString(const char* text) {
  static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
  pthread_mutex_lock(&lock);
  CFStringRef volatile string = upstream___CFStringMakeConstantString(text);
  pthread_mutex_unlock(&lock);
  return string;
}
