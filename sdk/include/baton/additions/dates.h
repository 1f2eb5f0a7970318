// Additions to calendars and locales.
#ifndef BATON_ADDITIONS_DATES_H
#define BATON_ADDITIONS_DATES_H
#pragma clang system_header

#import <Foundation/Foundation.h>

@interface NSCalendar (BatonAdditions)
- (NSDate*)dateWithEra:(NSInteger)era
                  year:(NSInteger)year
                 month:(NSInteger)month
                   day:(NSInteger)day
                  hour:(NSInteger)hour
                minute:(NSInteger)minute
                second:(NSInteger)second
            nanosecond:(NSInteger)nanosecond;
- (NSDate*)startOfDayForDate:(NSDate*)date;
- (NSDate*)dateByAddingUnit:(NSCalendarUnit)unit
                      value:(NSInteger)value
                     toDate:(NSDate*)date
                    options:(NSCalendarOptions)options;
- (BOOL)isDate:(NSDate*)date inSameDayAsDate:(NSDate*)other;
- (BOOL)isDateInToday:(NSDate*)date;
- (BOOL)isDateInYesterday:(NSDate*)date;
- (BOOL)isDateInTomorrow:(NSDate*)date;
@end

@interface NSDateFormatter (BatonAdditions)
- (void)setLocalizedDateFormatFromTemplate:(NSString*)dateFormatTemplate;
@end

@interface NSLocale (BatonAdditions)
@property (readonly) NSString* decimalSeparator;
@property (readonly) NSString* groupingSeparator;
@property (readonly) NSString* currencyCode;
@property (readonly) NSString* currencySymbol;
@property (readonly) BOOL usesMetricSystem;
- (NSString*)localizedStringForLanguageCode:(NSString*)languageCode;
- (NSString*)localizedStringForCountryCode:(NSString*)countryCode;
- (NSString*)localizedStringForLocaleIdentifier:(NSString*)localeIdentifier;
@end

#endif
