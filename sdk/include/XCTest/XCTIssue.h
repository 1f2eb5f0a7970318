// A failure, and where it happened.
#ifndef BATON_XCTEST_XCTISSUE_H
#define BATON_XCTEST_XCTISSUE_H
#pragma clang system_header

#import <Foundation/Foundation.h>

NS_ASSUME_NONNULL_BEGIN

@interface XCTSourceCodeLocation : NSObject
- (instancetype)initWithFileURL:(NSURL*)fileURL lineNumber:(NSInteger)lineNumber;
- (instancetype)initWithFilePath:(NSString*)filePath lineNumber:(NSInteger)lineNumber;
@property (readonly) NSURL* fileURL;
@property (readonly) NSInteger lineNumber;
@end

@interface XCTSourceCodeContext : NSObject
- (instancetype)initWithLocation:(nullable XCTSourceCodeLocation*)location;
@property (readonly, nullable) XCTSourceCodeLocation* location;
@end

typedef NS_ENUM(NSInteger, XCTIssueType) {
  XCTIssueTypeAssertionFailure,
  XCTIssueTypeThrownError,
  XCTIssueTypeUncaughtException,
  XCTIssueTypePerformanceRegression,
  XCTIssueTypeSystem,
  XCTIssueTypeUnmatchedExpectedFailure,
};

@interface XCTIssue : NSObject <NSCopying, NSMutableCopying>
- (instancetype)initWithType:(XCTIssueType)type compactDescription:(NSString*)compactDescription;
- (instancetype)initWithType:(XCTIssueType)type
          compactDescription:(NSString*)compactDescription
         detailedDescription:(nullable NSString*)detailedDescription
           sourceCodeContext:(XCTSourceCodeContext*)sourceCodeContext
             associatedError:(nullable NSError*)associatedError
                 attachments:(NSArray*)attachments;
@property (readonly) XCTIssueType type;
@property (readonly, copy) NSString* compactDescription;
@property (readonly, copy, nullable) NSString* detailedDescription;
@property (readonly, strong) XCTSourceCodeContext* sourceCodeContext;
@property (readonly, strong, nullable) NSError* associatedError;
@property (readonly, copy) NSArray* attachments;
@end

@interface XCTMutableIssue : XCTIssue
@property (readwrite) XCTIssueType type;
@property (readwrite, copy) NSString* compactDescription;
@property (readwrite, copy, nullable) NSString* detailedDescription;
@property (readwrite, strong) XCTSourceCodeContext* sourceCodeContext;
@property (readwrite, strong, nullable) NSError* associatedError;
@property (readwrite, copy) NSArray* attachments;
@end

NS_ASSUME_NONNULL_END

#endif
