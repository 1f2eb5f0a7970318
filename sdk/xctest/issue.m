// Failures and their places.
#import "internal.h"

@implementation XCTSourceCodeLocation

- (instancetype)initWithFilePath:(NSString*)filePath lineNumber:(NSInteger)lineNumber {
  if ((self = [super init])) {
    _xct_path = [filePath copy];
    _lineNumber = lineNumber;
  }
  return self;
}

- (instancetype)initWithFileURL:(NSURL*)fileURL lineNumber:(NSInteger)lineNumber {
  return [self initWithFilePath:fileURL.path lineNumber:lineNumber];
}

- (NSURL*)fileURL {
  return [NSURL fileURLWithPath:_xct_path ?: @""];
}

@end

@implementation XCTSourceCodeContext

- (instancetype)initWithLocation:(XCTSourceCodeLocation*)location {
  if ((self = [super init])) _location = location;
  return self;
}

@end

// XCTMutableIssue makes the setters public.
@interface XCTIssue ()
@property (readwrite) XCTIssueType type;
@property (readwrite, copy) NSString* compactDescription;
@property (readwrite, copy) NSString* detailedDescription;
@property (readwrite, strong) XCTSourceCodeContext* sourceCodeContext;
@property (readwrite, strong) NSError* associatedError;
@property (readwrite, copy) NSArray* attachments;
@end

static id copy_as(Class kind, XCTIssue* issue) {
  return [[kind alloc] initWithType:issue.type
                 compactDescription:issue.compactDescription
                detailedDescription:issue.detailedDescription
                  sourceCodeContext:issue.sourceCodeContext
                    associatedError:issue.associatedError
                        attachments:issue.attachments];
}

@implementation XCTIssue

- (instancetype)initWithType:(XCTIssueType)type compactDescription:(NSString*)compactDescription {
  if ((self = [super init])) {
    _type = type;
    _compactDescription = [compactDescription copy];
    _sourceCodeContext = [XCTSourceCodeContext new];
    _attachments = @[];
  }
  return self;
}

- (instancetype)initWithType:(XCTIssueType)type
          compactDescription:(NSString*)compactDescription
         detailedDescription:(NSString*)detailedDescription
           sourceCodeContext:(XCTSourceCodeContext*)sourceCodeContext
             associatedError:(NSError*)associatedError
                 attachments:(NSArray*)attachments {
  if ((self = [self initWithType:type compactDescription:compactDescription])) {
    _detailedDescription = [detailedDescription copy];
    _sourceCodeContext = sourceCodeContext;
    _associatedError = associatedError;
    _attachments = [attachments copy];
  }
  return self;
}

- (id)copyWithZone:(NSZone*)zone {
  return copy_as(XCTIssue.class, self);
}

- (id)mutableCopyWithZone:(NSZone*)zone {
  return copy_as(XCTMutableIssue.class, self);
}

- (NSString*)description {
  return [NSString stringWithFormat:@"%@: %@", xct_place(self.sourceCodeContext.location),
                                    self.compactDescription];
}

@end

@implementation XCTMutableIssue
@dynamic type, compactDescription, detailedDescription, sourceCodeContext, associatedError,
    attachments;
@end

XCTIssue* xct_issue(XCTIssueType type, NSString* description, XCTSourceCodeLocation* location) {
  XCTIssue* issue = [[XCTIssue alloc] initWithType:type compactDescription:description];
  issue.sourceCodeContext = [[XCTSourceCodeContext alloc] initWithLocation:location];
  return issue;
}

XCTIssue* xct_legacy_issue(NSString* description, NSString* file, NSUInteger line, BOOL expected) {
  return xct_issue(
      expected ? XCTIssueTypeAssertionFailure : XCTIssueTypeUncaughtException, description,
      [[XCTSourceCodeLocation alloc] initWithFilePath:file lineNumber:(NSInteger)line]);
}

XCTSourceCodeLocation* xct_location(const char* file, int line) {
  NSString* path = @(file) ?: [NSString stringWithCString:file encoding:NSISOLatin1StringEncoding];
  return [[XCTSourceCodeLocation alloc] initWithFilePath:path lineNumber:line];
}

NSString* xct_place(XCTSourceCodeLocation* location) {
  return [NSString
      stringWithFormat:@"%@:%ld", location.xct_path ?: @"<unknown>", (long)location.lineNumber];
}
