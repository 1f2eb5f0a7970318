// Splits a string into words, sentences or the pieces between which a line may break.
#ifndef BATON_CFSTRINGTOKENIZER_H
#define BATON_CFSTRINGTOKENIZER_H
#pragma clang system_header

#include <CoreFoundation/CFLocale.h>
#include <CoreFoundation/CFString.h>

CF_EXTERN_C_BEGIN
CF_IMPLICIT_BRIDGING_ENABLED

typedef struct __CFStringTokenizer* CFStringTokenizerRef;

enum {
  /// Leaves out the spaces and punctuation.
  kCFStringTokenizerUnitWord = 0,
  kCFStringTokenizerUnitSentence = 1,
  kCFStringTokenizerUnitLineBreak = 3,
  kCFStringTokenizerUnitWordBoundary = 4,
};

typedef CFOptionFlags CFStringTokenizerTokenType;
enum { kCFStringTokenizerTokenNone = 0, kCFStringTokenizerTokenNormal = 1 };

/// Gives NULL for another unit, or a range that is not in the string.
CF_EXPORT CFStringTokenizerRef CFStringTokenizerCreate(CFAllocatorRef allocator, CFStringRef string,
                                                       CFRange range, CFOptionFlags unit,
                                                       CFLocaleRef locale);
CF_EXPORT CFStringTokenizerTokenType
CFStringTokenizerAdvanceToNextToken(CFStringTokenizerRef tokenizer);
/// The location is kCFNotFound if there is no token.
CF_EXPORT CFRange CFStringTokenizerGetCurrentTokenRange(CFStringTokenizerRef tokenizer);

CF_IMPLICIT_BRIDGING_DISABLED
CF_EXTERN_C_END

#endif
