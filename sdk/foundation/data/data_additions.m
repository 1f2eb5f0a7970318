// Additions to data.
#import "foundation/files/file_errors.h"

static NSData* read_file(NSString* path, NSError** error) {
  NSMutableData* data = [NSMutableData data];
  int file = open(path.length > 0 ? path.fileSystemRepresentation : "", O_RDONLY | O_CLOEXEC);
  ssize_t size = -1;
  char chunk[16384];
  while (file >= 0 && (size = TEMP_FAILURE_RETRY(read(file, chunk, sizeof chunk))) > 0) {
    [data appendBytes:chunk length:(NSUInteger)size];
  }
  if (size < 0 && error) *error = baton_file_error(errno, path, NSFileReadUnknownError);
  if (file >= 0) close(file);
  return size < 0 ? nil : data;
}

@implementation NSData (BatonAdditions)

+ (instancetype)dataWithContentsOfFile:(NSString*)path
                               options:(NSDataReadingOptions)options
                                 error:(NSError**)error {
  return [[self alloc] initWithContentsOfFile:path options:options error:error];
}

+ (instancetype)dataWithContentsOfURL:(NSURL*)url
                              options:(NSDataReadingOptions)options
                                error:(NSError**)error {
  return [[self alloc] initWithContentsOfURL:url options:options error:error];
}

- (instancetype)initWithContentsOfFile:(NSString*)path
                               options:(NSDataReadingOptions)options
                                 error:(NSError**)error {
  NSData* data = read_file(path, error);
  return data ? [self initWithData:data] : nil;
}

- (instancetype)initWithContentsOfURL:(NSURL*)url
                              options:(NSDataReadingOptions)options
                                error:(NSError**)error {
  if (!url || url.fileURL)
    return [self initWithContentsOfFile:url.path options:options error:error];
  NSData* data = [NSData dataWithContentsOfURL:url];
  if (data) return [self initWithData:data];
  if (error)
    *error = [NSError errorWithDomain:NSCocoaErrorDomain
                                 code:NSFileReadUnknownError
                             userInfo:@{NSURLErrorKey : url}];
  return nil;
}

- (void)enumerateByteRangesUsingBlock:(void (^)(const void*, NSRange, BOOL*))block {
  BOOL stop = NO;
  if (self.length > 0) block(self.bytes, NSMakeRange(0, self.length), &stop);
}

- (instancetype)initWithBase64Encoding:(NSString*)text {
  return [self initWithBase64EncodedString:text
                                   options:NSDataBase64DecodingIgnoreUnknownCharacters];
}

- (NSString*)base64Encoding {
  return [self base64EncodedStringWithOptions:0];
}

@end
