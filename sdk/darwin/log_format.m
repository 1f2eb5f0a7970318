#import "log_format.h"

// One conversion, from its % to its letter.
typedef struct {
  NSSet<NSString*>* notes;
  // Flags, width and precision as printf takes them, with a number for each *.
  NSString* layout;
  // Negative if there is none.
  int precision;
  int longs;
  int shorts;
  bool long_double;
  char letter;
} Conversion;

// A program's bytes need not be UTF-8.
static NSString* text_of(const char* bytes, size_t size) {
  return [[NSString alloc] initWithBytes:bytes length:size encoding:NSUTF8StringEncoding]
             ?: [[NSString alloc] initWithBytes:bytes
                                         length:size
                                       encoding:NSISOLatin1StringEncoding];
}

static NSString* take_span(const char** cursor, size_t size) {
  *cursor += size;
  return text_of(*cursor - size, size);
}

static bool skip(const char** cursor, char expected) {
  if (**cursor != expected) return false;
  ++*cursor;
  return true;
}

static int take_number(const char** cursor, va_list* arguments) {
  if (skip(cursor, '*')) return va_arg(*arguments, int);
  return take_span(cursor, strspn(*cursor, "0123456789")).intValue;
}

static Conversion take_conversion(const char** cursor, va_list* arguments) {
  Conversion conversion = {.precision = -1};
  if (skip(cursor, '{')) {
    NSCharacterSet* separators = [NSCharacterSet characterSetWithCharactersInString:@", "];
    NSString* notes = take_span(cursor, strcspn(*cursor, "}"));
    conversion.notes = [NSSet setWithArray:[notes componentsSeparatedByCharactersInSet:separators]];
    skip(cursor, '}');
  }
  NSMutableString* layout = [take_span(cursor, strspn(*cursor, "-+ #0'")) mutableCopy];
  int width = take_number(cursor, arguments);
  if (width != 0) [layout appendFormat:@"%d", width];
  if (skip(cursor, '.')) conversion.precision = take_number(cursor, arguments);
  if (conversion.precision >= 0) [layout appendFormat:@".%d", conversion.precision];
  conversion.layout = layout;
  for (; **cursor && strchr("hlqjztL", **cursor); ++*cursor) {
    conversion.shorts += **cursor == 'h';
    conversion.longs += strchr("lzt", **cursor) ? 1 : strchr("qj", **cursor) ? 2 : 0;
    conversion.long_double |= **cursor == 'L';
  }
  if ((conversion.letter = **cursor)) ++*cursor;
  return conversion;
}

// Prints one value in the conversion's layout.
static NSString* printed(Conversion conversion, const char* length, ...) {
  NSString* format =
      [NSString stringWithFormat:@"%%%@%s%c", conversion.layout, length, conversion.letter];
  va_list value;
  va_start(value, length);
  char* bytes;
  int size = vasprintf(&bytes, format.UTF8String, value);
  va_end(value);
  if (size < 0) return @"";
  NSString* text = text_of(bytes, (size_t)size);
  free(bytes);
  return text;
}

static NSString* describe_error(int error) {
  return [NSString stringWithFormat:@"[%d: %s]", error, strerror(error)];
}

static NSString* take_integer(Conversion conversion, va_list* arguments) {
  long long value;
  if (conversion.longs > 0) {
    value =
        conversion.longs > 1 ? va_arg(*arguments, long long) : (long long)va_arg(*arguments, long);
  } else {
    value = va_arg(*arguments, int);
  }
  NSSet<NSString*>* notes = conversion.notes;
  if ([notes containsObject:@"BOOL"]) return value ? @"YES" : @"NO";
  if ([notes containsObject:@"bool"]) return value ? @"true" : @"false";
  if ([notes containsObject:@"errno"] || [notes containsObject:@"darwin.errno"]) {
    return describe_error((int)value);
  }
  if ([notes containsObject:@"time_t"]) {
    return [NSDate dateWithTimeIntervalSince1970:(NSTimeInterval)value].description;
  }
  if (conversion.longs > 0) return printed(conversion, "ll", value);
  const char* length = conversion.shorts > 1 ? "hh" : conversion.shorts ? "h" : "";
  return printed(conversion, length, (int)value);
}

static NSString* describe_bytes(Conversion conversion, const uint8_t* bytes) {
  if (!bytes) return @"(null)";
  if ([conversion.notes containsObject:@"uuid_t"] && conversion.precision == 16) {
    return [[NSUUID alloc] initWithUUIDBytes:(uint8_t*)bytes].UUIDString;
  }
  NSMutableArray<NSString*>* digits = [NSMutableArray array];
  for (int i = 0; i < conversion.precision; i++) {
    [digits addObject:[NSString stringWithFormat:@"%02X", bytes[i]]];
  }
  return [NSString stringWithFormat:@"'%@'", [digits componentsJoinedByString:@" "]];
}

// Gives nil for a letter that it does not know.
static NSString* take_value(Conversion conversion, va_list* arguments, int error) {
  char letter = conversion.letter;
  if (letter == '\0') return nil;
  if (strchr("diouxX", letter)) return take_integer(conversion, arguments);
  if (strchr("aAeEfFgG", letter)) {
    if (conversion.long_double) return printed(conversion, "L", va_arg(*arguments, long double));
    return printed(conversion, "", va_arg(*arguments, double));
  }
  switch (letter) {
    case '%':
      return @"%";
    case 'm':
      return describe_error(error);
    case 'c':
      return printed(conversion, "", va_arg(*arguments, int));
    case 'C':
      return [NSString stringWithFormat:@"%C", (unichar)va_arg(*arguments, int)];
    case 's':
    case 'p':
      return printed(conversion, conversion.longs ? "l" : "", va_arg(*arguments, void*));
    case 'P':
      return describe_bytes(conversion, va_arg(*arguments, const uint8_t*));
    case '@':
      conversion.letter = 's';
      return printed(conversion, "", [va_arg(*arguments, id) description].UTF8String);
    default:
      return nil;
  }
}

NSString* baton_format_log(const char* format, va_list* arguments, int error) {
  NSMutableString* message = [NSMutableString string];
  const char* cursor = format;
  while (true) {
    [message appendString:take_span(&cursor, strcspn(cursor, "%"))];
    const char* start = cursor;
    if (!skip(&cursor, '%')) return message;
    Conversion conversion = take_conversion(&cursor, arguments);
    NSString* value = take_value(conversion, arguments, error);
    // There is no telling which arguments belong to the rest.
    if (!value) return [message stringByAppendingString:text_of(start, strlen(start))];
    bool hidden = [conversion.notes containsObject:@"private"] ||
                  [conversion.notes containsObject:@"sensitive"];
    [message appendString:hidden ? @"<private>" : value];
  }
}
