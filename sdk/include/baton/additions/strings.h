// Additions to strings, and to what reads them.
#ifndef BATON_ADDITIONS_STRINGS_H
#define BATON_ADDITIONS_STRINGS_H
#pragma clang system_header

#import <Foundation/Foundation.h>

typedef NSString* NSStringTransform;
FOUNDATION_EXPORT NSStringTransform const NSStringTransformToLatin;
FOUNDATION_EXPORT NSStringTransform const NSStringTransformMandarinToLatin;
FOUNDATION_EXPORT NSStringTransform const NSStringTransformStripDiacritics;
FOUNDATION_EXPORT NSStringTransform const NSStringTransformStripCombiningMarks;
FOUNDATION_EXPORT NSStringTransform const NSStringTransformFullwidthToHalfwidth;

@interface NSString (BatonAdditions)
- (NSString*)lowercaseStringWithLocale:(NSLocale*)locale;
- (NSString*)uppercaseStringWithLocale:(NSLocale*)locale;
- (NSString*)capitalizedStringWithLocale:(NSLocale*)locale;
@property (readonly) NSString* localizedLowercaseString;
@property (readonly) NSString* localizedUppercaseString;
@property (readonly) NSString* localizedCapitalizedString;

- (NSString*)stringByFoldingWithOptions:(NSStringCompareOptions)options locale:(NSLocale*)locale;
/// Takes the name of any of ICU's transforms too.
- (NSString*)stringByApplyingTransform:(NSStringTransform)transform reverse:(BOOL)reverse;

- (BOOL)localizedCaseInsensitiveContainsString:(NSString*)string;
- (BOOL)localizedStandardContainsString:(NSString*)string;
- (NSComparisonResult)localizedStandardCompare:(NSString*)string;

- (BOOL)getBytes:(void*)buffer
         maxLength:(NSUInteger)maxLength
        usedLength:(NSUInteger*)usedLength
          encoding:(NSStringEncoding)encoding
           options:(NSStringEncodingConversionOptions)options
             range:(NSRange)range
    remainingRange:(NSRangePointer)remainingRange;
@end

typedef NS_OPTIONS(NSUInteger, NSAttributedStringEnumerationOptions) {
  NSAttributedStringEnumerationReverse = 1 << 1,
  NSAttributedStringEnumerationLongestEffectiveRangeNotRequired = 1 << 20,
};

@interface NSAttributedString (BatonAdditions)
- (void)enumerateAttributesInRange:(NSRange)range
                           options:(NSAttributedStringEnumerationOptions)options
                        usingBlock:(void (^)(NSDictionary<NSAttributedStringKey, id>* attributes,
                                             NSRange range, BOOL* stop))block;
- (void)enumerateAttribute:(NSAttributedStringKey)name
                   inRange:(NSRange)range
                   options:(NSAttributedStringEnumerationOptions)options
                usingBlock:(void (^)(id value, NSRange range, BOOL* stop))block;
@end

@interface NSScanner (BatonAdditions)
- (BOOL)scanUnsignedLongLong:(unsigned long long*)result;
@end

@interface NSRegularExpression (BatonAdditions)
+ (NSString*)escapedTemplateForString:(NSString*)string;
@end

#define NSLocalizedStringWithDefaultValue(key, table_name, bundle, fallback, comment) \
  [bundle localizedStringForKey:(key) value:(fallback)table:(table_name)]

#endif
