// Additions to calendars and locales.
#import <Foundation/Foundation.h>

static BOOL is_days_from_now(NSCalendar* calendar, NSDate* date, NSInteger days) {
  NSDate* then = [calendar dateByAddingUnit:NSCalendarUnitDay
                                      value:days
                                     toDate:[NSDate date]
                                    options:0];
  return [calendar isDate:date inSameDayAsDate:then];
}

@implementation NSCalendar (BatonAdditions)

- (NSDate*)dateWithEra:(NSInteger)era
                  year:(NSInteger)year
                 month:(NSInteger)month
                   day:(NSInteger)day
                  hour:(NSInteger)hour
                minute:(NSInteger)minute
                second:(NSInteger)second
            nanosecond:(NSInteger)nanosecond {
  NSDateComponents* parts = [NSDateComponents new];
  parts.era = era;
  parts.year = year;
  parts.month = month;
  parts.day = day;
  parts.hour = hour;
  parts.minute = minute;
  parts.second = second;
  return
      [[self dateFromComponents:parts] dateByAddingTimeInterval:(double)nanosecond / NSEC_PER_SEC];
}

- (NSDate*)startOfDayForDate:(NSDate*)date {
  const NSCalendarUnit units =
      NSCalendarUnitEra | NSCalendarUnitYear | NSCalendarUnitMonth | NSCalendarUnitDay;
  NSDateComponents* day = [self components:units fromDate:date];
  return [self dateWithEra:day.era
                      year:day.year
                     month:day.month
                       day:day.day
                      hour:0
                    minute:0
                    second:0
                nanosecond:0];
}

- (NSDate*)dateByAddingUnit:(NSCalendarUnit)unit
                      value:(NSInteger)value
                     toDate:(NSDate*)date
                    options:(NSCalendarOptions)options {
  if (unit == NSCalendarUnitNanosecond)
    return [date dateByAddingTimeInterval:(double)value / NSEC_PER_SEC];
  NSDateComponents* step = [NSDateComponents new];
  if (unit == NSCalendarUnitWeekOfYear || unit == NSCalendarUnitWeekOfMonth) {
    step.day = 7 * value;
  } else {
    [step setValue:value forComponent:unit];
  }
  return [self dateByAddingComponents:step toDate:date options:options];
}

- (BOOL)isDate:(NSDate*)date inSameDayAsDate:(NSDate*)other {
  return [[self startOfDayForDate:date] isEqualToDate:[self startOfDayForDate:other]];
}

- (BOOL)isDateInToday:(NSDate*)date {
  return is_days_from_now(self, date, 0);
}

- (BOOL)isDateInYesterday:(NSDate*)date {
  return is_days_from_now(self, date, -1);
}

- (BOOL)isDateInTomorrow:(NSDate*)date {
  return is_days_from_now(self, date, 1);
}

@end

@implementation NSDateFormatter (BatonAdditions)

- (void)setLocalizedDateFormatFromTemplate:(NSString*)dateFormatTemplate {
  self.dateFormat = [NSDateFormatter dateFormatFromTemplate:dateFormatTemplate
                                                    options:0
                                                     locale:self.locale];
}

@end

@implementation NSLocale (BatonAdditions)

- (NSString*)decimalSeparator {
  return [self objectForKey:NSLocaleDecimalSeparator];
}

- (NSString*)groupingSeparator {
  return [self objectForKey:NSLocaleGroupingSeparator];
}

- (NSString*)currencyCode {
  return [self objectForKey:NSLocaleCurrencyCode];
}

- (NSString*)currencySymbol {
  return [self objectForKey:NSLocaleCurrencySymbol];
}

- (BOOL)usesMetricSystem {
  return [[self objectForKey:NSLocaleUsesMetricSystem] boolValue];
}

- (NSString*)localizedStringForLanguageCode:(NSString*)languageCode {
  return [self displayNameForKey:NSLocaleLanguageCode value:languageCode];
}

- (NSString*)localizedStringForCountryCode:(NSString*)countryCode {
  // Upstream takes a locale's identifier here.
  return [self displayNameForKey:NSLocaleCountryCode
                           value:[@"und_" stringByAppendingString:countryCode]];
}

- (NSString*)localizedStringForLocaleIdentifier:(NSString*)localeIdentifier {
  return [self displayNameForKey:NSLocaleIdentifier value:localeIdentifier];
}

@end
