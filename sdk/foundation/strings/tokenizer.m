// CFStringTokenizer, on ICU's break iterators.
#import <Foundation/Foundation.h>
#import <unicode/ubrk.h>

@interface BatonTokenizer : NSObject {
 @public
  UniChar* text;
  UBreakIterator* breaks;
  bool wantsOnlyWords;
  // Where `text` starts in the string.
  CFIndex offset;
  CFRange token;
}
@end

@implementation BatonTokenizer

- (void)dealloc {
  ubrk_close(breaks);
  free(text);
}

@end

static const CFRange no_token = {kCFNotFound, 0};

CFStringTokenizerRef CFStringTokenizerCreate(CFAllocatorRef allocator, CFStringRef string,
                                             CFRange range, CFOptionFlags unit,
                                             CFLocaleRef locale) {
  UBreakIteratorType kind;
  switch (unit) {
    case kCFStringTokenizerUnitWord:
    case kCFStringTokenizerUnitWordBoundary:
      kind = UBRK_WORD;
      break;
    case kCFStringTokenizerUnitSentence:
      kind = UBRK_SENTENCE;
      break;
    case kCFStringTokenizerUnitLineBreak:
      kind = UBRK_LINE;
      break;
    default:
      return NULL;
  }
  if (range.location < 0 || range.length < 0 || range.length > INT32_MAX ||
      range.location > CFStringGetLength(string) - range.length)
    return NULL;

  BatonTokenizer* tokenizer = [BatonTokenizer new];
  tokenizer->wantsOnlyWords = unit == kCFStringTokenizerUnitWord;
  tokenizer->offset = range.location;
  tokenizer->token = no_token;
  tokenizer->text = calloc((size_t)range.length + 1, sizeof(UniChar));
  if (!tokenizer->text) return NULL;
  CFStringGetCharacters(string, range, tokenizer->text);

  char name[ULOC_FULLNAME_CAPACITY] = "";
  if (locale)
    CFStringGetCString(CFLocaleGetIdentifier(locale), name, sizeof name, kCFStringEncodingUTF8);
  UErrorCode status = U_ZERO_ERROR;
  tokenizer->breaks = ubrk_open(kind, name, tokenizer->text, (int32_t)range.length, &status);
  return U_SUCCESS(status) ? (__bridge_retained CFStringTokenizerRef)tokenizer : NULL;
}

CFStringTokenizerTokenType CFStringTokenizerAdvanceToNextToken(CFStringTokenizerRef reference) {
  BatonTokenizer* tokenizer = (__bridge BatonTokenizer*)reference;
  UBreakIterator* breaks = tokenizer->breaks;
  for (int32_t start = ubrk_current(breaks), end; (end = ubrk_next(breaks)) != UBRK_DONE;
       start = end) {
    if (tokenizer->wantsOnlyWords && ubrk_getRuleStatus(breaks) < UBRK_WORD_NONE_LIMIT) continue;
    tokenizer->token = CFRangeMake(tokenizer->offset + start, end - start);
    return kCFStringTokenizerTokenNormal;
  }
  tokenizer->token = no_token;
  return kCFStringTokenizerTokenNone;
}

CFRange CFStringTokenizerGetCurrentTokenRange(CFStringTokenizerRef reference) {
  return ((__bridge BatonTokenizer*)reference)->token;
}
