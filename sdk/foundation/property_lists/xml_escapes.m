// XML property lists, and so user defaults, hold an emoji as two escapes, such as \UD83D\UDE00.
// Upstream's reader converts each alone, and loses the character.
#import <Foundation/Foundation.h>
#include <objc/runtime.h>

@interface GSXMLPListParser : NSObject
@end

// The unit that the escape at `text` stands for, or -1 if it is no escape.
static int escaped_unit(const unichar* text) {
  if (text[0] != '\\' || text[1] != 'U') return -1;
  char digits[5] = "";
  for (int i = 0; i < 4; i++) {
    if (text[2 + i] > 127 || !isxdigit(text[2 + i])) return -1;
    digits[i] = (char)text[2 + i];
  }
  return (int)strtol(digits, NULL, 16);
}

@implementation GSXMLPListParser (BatonEscapes)
- (void)unescape {
  static const NSUInteger escape_length = 6;
  Ivar variable = class_getInstanceVariable(GSXMLPListParser.class, "value");
  NSAssert(variable, @"GSXMLPListParser has changed");
  NSMutableString* value = object_getIvar(self, variable);
  if ([value rangeOfString:@"\\U" options:NSLiteralSearch].length == 0) return;

  const NSUInteger length = value.length;
  unichar* text = malloc(length * sizeof(unichar));
  [value getCharacters:text range:NSMakeRange(0, length)];
  NSUInteger kept = 0;
  for (NSUInteger next = 0; next < length; kept++) {
    int unit = length - next >= escape_length ? escaped_unit(text + next) : -1;
    text[kept] = unit < 0 ? text[next] : (unichar)unit;
    next += unit < 0 ? 1 : escape_length;
  }
  // Half of a pair makes no string, and stays as it was written.
  [value setString:[NSString stringWithCharacters:text length:kept] ?: value];
  free(text);
}
@end
