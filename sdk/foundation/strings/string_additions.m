// Additions to strings. ICU knows the rules of case and of scripts.
#import <Foundation/Foundation.h>
#import <unicode/ucol.h>
#import <unicode/ustring.h>
#import <unicode/utrans.h>

NSStringTransform const NSStringTransformToLatin = @"Any-Latin";
NSStringTransform const NSStringTransformMandarinToLatin = @"Han-Latin";
NSStringTransform const NSStringTransformStripDiacritics = @"NFD; [:Diacritic:] Remove; NFC";
NSStringTransform const NSStringTransformStripCombiningMarks = @"NFD; [:Mark:] Remove; NFC";
NSStringTransform const NSStringTransformFullwidthToHalfwidth = @"Fullwidth-Halfwidth";

// The caller's pool keeps the result. ICU counts in 32 bits.
static const UChar* units_of(NSString* string, int32_t* count) {
  if (string.length > INT32_MAX / 4)
    [NSException raise:NSRangeException format:@"The string is too long"];
  *count = (int32_t)string.length;
  NSMutableData* __autoreleasing units =
      [NSMutableData dataWithLength:(string.length + 1) * sizeof(UChar)];
  [string getCharacters:units.mutableBytes range:NSMakeRange(0, string.length)];
  return units.bytes;
}

// A conversion gives the length of its result, even if that did not fit.
typedef int32_t (^Conversion)(UChar* to, int32_t room, const UChar* from, int32_t count,
                              UErrorCode* status);

static NSString* converted(NSString* string, Conversion convert) {
  @autoreleasepool {
    int32_t count;
    const UChar* units = units_of(string, &count);
    for (int32_t room = count + 16;; room *= 2) {
      NS_VALID_UNTIL_END_OF_SCOPE NSMutableData* result =
          [NSMutableData dataWithLength:(NSUInteger)room * sizeof(UChar)];
      UErrorCode status = U_ZERO_ERROR;
      int32_t length = convert(result.mutableBytes, room, units, count, &status);
      if (U_SUCCESS(status))
        return [NSString stringWithCharacters:result.bytes length:(NSUInteger)length];
      if (status != U_BUFFER_OVERFLOW_ERROR || room > INT32_MAX / 2) return nil;
    }
  }
}

static const char* name_of(NSLocale* locale) { return locale.localeIdentifier.UTF8String ?: ""; }

@implementation NSString (BatonAdditions)

- (NSString*)lowercaseStringWithLocale:(NSLocale*)locale {
  return converted(
      self, ^(UChar* to, int32_t room, const UChar* from, int32_t count, UErrorCode* status) {
        return u_strToLower(to, room, from, count, name_of(locale), status);
      });
}

- (NSString*)uppercaseStringWithLocale:(NSLocale*)locale {
  return converted(
      self, ^(UChar* to, int32_t room, const UChar* from, int32_t count, UErrorCode* status) {
        return u_strToUpper(to, room, from, count, name_of(locale), status);
      });
}

- (NSString*)capitalizedStringWithLocale:(NSLocale*)locale {
  return converted(
      self, ^(UChar* to, int32_t room, const UChar* from, int32_t count, UErrorCode* status) {
        return u_strToTitle(to, room, from, count, NULL, name_of(locale), status);
      });
}

- (NSString*)localizedLowercaseString {
  return [self lowercaseStringWithLocale:NSLocale.currentLocale];
}

- (NSString*)localizedUppercaseString {
  return [self uppercaseStringWithLocale:NSLocale.currentLocale];
}

- (NSString*)localizedCapitalizedString {
  return [self capitalizedStringWithLocale:NSLocale.currentLocale];
}

- (NSString*)stringByApplyingTransform:(NSStringTransform)transform reverse:(BOOL)reverse {
  int32_t name_length;
  const UChar* name = units_of(transform, &name_length);
  UErrorCode opened = U_ZERO_ERROR;
  UTransliterator* rules = utrans_openU(
      name, name_length, reverse ? UTRANS_REVERSE : UTRANS_FORWARD, NULL, 0, NULL, &opened);
  if (U_FAILURE(opened)) return nil;
  @try {
    return converted(
        self, ^(UChar* to, int32_t room, const UChar* from, int32_t count, UErrorCode* status) {
          int32_t limit = count;
          u_memcpy(to, from, count);
          utrans_transUChars(rules, to, &count, room, 0, &limit, status);
          return count;
        });
  } @finally {
    utrans_close(rules);
  }
}

- (NSString*)stringByFoldingWithOptions:(NSStringCompareOptions)options locale:(NSLocale*)locale {
  NSString* folded = [self copy];
  if (options & NSCaseInsensitiveSearch) {
    bool has_dotless_i = [@[ @"tr", @"az" ] containsObject:locale.languageCode ?: @""];
    folded = converted(
        folded, ^(UChar* to, int32_t room, const UChar* from, int32_t count, UErrorCode* status) {
          return u_strFoldCase(to, room, from, count,
                               has_dotless_i ? U_FOLD_CASE_EXCLUDE_SPECIAL_I : U_FOLD_CASE_DEFAULT,
                               status);
        });
  }
  if (options & NSDiacriticInsensitiveSearch) {
    folded = [folded stringByApplyingTransform:@"NFD; [\\u0300-\\u036F] Remove; NFC" reverse:NO];
  }
  if (options & NSWidthInsensitiveSearch) {
    folded = [folded stringByApplyingTransform:@"[\\u3000\\uFF00-\\uFFEF] NFKC" reverse:NO];
  }
  return folded;
}

static BOOL contains(NSString* text, NSString* sought, NSStringCompareOptions ignored) {
  NSLocale* locale = NSLocale.currentLocale;
  NSString* folded = [sought stringByFoldingWithOptions:ignored locale:locale];
  return [[text stringByFoldingWithOptions:ignored locale:locale] rangeOfString:folded].length > 0;
}

- (BOOL)localizedCaseInsensitiveContainsString:(NSString*)string {
  return contains(self, string, NSCaseInsensitiveSearch);
}

- (BOOL)localizedStandardContainsString:(NSString*)string {
  return contains(self, string, NSCaseInsensitiveSearch | NSDiacriticInsensitiveSearch);
}

// As a file manager sorts: numbers by their values, and case last.
- (NSComparisonResult)localizedStandardCompare:(NSString*)string {
  @autoreleasepool {
    int32_t own_count, other_count;
    const UChar* own = units_of(self, &own_count);
    const UChar* other = units_of(string, &other_count);
    // POSIX's order is that of the characters' numbers.
    const char* locale = name_of(NSLocale.currentLocale);
    UErrorCode status = U_ZERO_ERROR;
    UCollator* collator = ucol_open(strstr(locale, "POSIX") ? "" : locale, &status);
    ucol_setAttribute(collator, UCOL_NUMERIC_COLLATION, UCOL_ON, &status);
    NSComparisonResult order = U_SUCCESS(status) ? (NSComparisonResult)ucol_strcoll(
                                                       collator, own, own_count, other, other_count)
                                                 : NSOrderedSame;
    ucol_close(collator);
    return order ?: [self compare:string];
  }
}

- (BOOL)getBytes:(void*)buffer
         maxLength:(NSUInteger)maxLength
        usedLength:(NSUInteger*)usedLength
          encoding:(NSStringEncoding)encoding
           options:(NSStringEncodingConversionOptions)options
             range:(NSRange)range
    remainingRange:(NSRangePointer)remainingRange {
  if (range.location > self.length || range.length > self.length - range.location) {
    [NSException raise:NSRangeException
                format:@"The range %@ is beyond a string's %lu characters",
                       NSStringFromRange(range), (unsigned long)self.length];
  }
  // These two would start each piece with a mark of the byte order.
  const bool little = NSHostByteOrder() == NS_LittleEndian;
  if (encoding == NSUTF16StringEncoding)
    encoding = little ? NSUTF16LittleEndianStringEncoding : NSUTF16BigEndianStringEncoding;
  if (encoding == NSUTF32StringEncoding)
    encoding = little ? NSUTF32LittleEndianStringEncoding : NSUTF32BigEndianStringEncoding;

  // Takes pieces that convert and fit, and halves their length when one does not.
  NSUInteger used = 0;
  NSRange rest = range;
  for (NSUInteger step = rest.length; step > 0 && rest.length > 0;) {
    NSRange piece = NSMakeRange(rest.location, MIN(step, rest.length));
    if (piece.length < rest.length && U16_IS_LEAD([self characterAtIndex:NSMaxRange(piece) - 1]))
      piece.length++;
    NSData* bytes = [[self substringWithRange:piece]
           dataUsingEncoding:encoding
        allowLossyConversion:(options & NSStringEncodingConversionAllowLossy) != 0];
    if (!bytes || (buffer && bytes.length > maxLength - used)) {
      step /= 2;
      continue;
    }
    if (buffer) [bytes getBytes:(char*)buffer + used length:bytes.length];
    used += bytes.length;
    rest = NSMakeRange(NSMaxRange(piece), rest.length - piece.length);
  }
  if (usedLength) *usedLength = used;
  if (remainingRange) *remainingRange = rest;
  return rest.length < range.length;
}

@end

@implementation NSScanner (BatonAdditions)

- (BOOL)scanUnsignedLongLong:(unsigned long long*)result {
  NSUInteger start = self.scanLocation;
  NSCharacterSet* skipped = self.charactersToBeSkipped;
  if ([self scanString:@"+" intoString:NULL]) self.charactersToBeSkipped = nil;
  NSString* digits;
  BOOL found =
      [self scanCharactersFromSet:[NSCharacterSet characterSetWithRange:NSMakeRange('0', 10)]
                       intoString:&digits];
  self.charactersToBeSkipped = skipped;
  if (!found) self.scanLocation = start;
  if (found && result) *result = strtoull(digits.UTF8String, NULL, 10);
  return found;
}

@end

@implementation NSRegularExpression (BatonAdditions)

+ (NSString*)escapedTemplateForString:(NSString*)string {
  return [[string stringByReplacingOccurrencesOfString:@"\\" withString:@"\\\\"]
      stringByReplacingOccurrencesOfString:@"$"
                                withString:@"\\$"];
}

@end
