// Additions to the file manager, file handles, bundles and streams.
#import <dirent.h>

#import "file_errors.h"

static id read_failed(NSString* path, NSError** error) {
  if (error) *error = baton_file_error(errno, path, NSFileReadUnknownError);
  return nil;
}

static BOOL write_failed(NSString* path, NSError** error) {
  if (error) *error = baton_file_error(errno, path, NSFileWriteUnknownError);
  return NO;
}

static const char* bytes_of(NSString* path) {
  return path.length > 0 ? path.fileSystemRepresentation : "";
}

@implementation NSFileManager (BatonAdditions)

- (NSURL*)temporaryDirectory {
  return [NSURL fileURLWithPath:NSTemporaryDirectory() isDirectory:YES];
}

- (NSURL*)homeDirectoryForCurrentUser {
  return [NSURL fileURLWithPath:NSHomeDirectory() isDirectory:YES];
}

- (NSArray<NSString*>*)subpathsOfDirectoryAtPath:(NSString*)path error:(NSError**)error {
  DIR* directory = opendir(bytes_of(path));
  if (!directory) return read_failed(path, error);
  closedir(directory);
  return [self subpathsAtPath:path];
}

- (NSString*)destinationOfSymbolicLinkAtPath:(NSString*)path error:(NSError**)error {
  char destination[PATH_MAX];
  ssize_t length = readlink(bytes_of(path), destination, sizeof destination);
  if (length < 0) return read_failed(path, error);
  return [self stringWithFileSystemRepresentation:destination length:(NSUInteger)length];
}

- (BOOL)createSymbolicLinkAtURL:(NSURL*)url
             withDestinationURL:(NSURL*)destination
                          error:(NSError**)error {
  return symlink(bytes_of(destination.path), bytes_of(url.path)) == 0 ||
         write_failed(url.path, error);
}

@end

// The older methods raise where these give an error.
static BOOL attempt(NSInteger unknown, NSError** error, void(NS_NOESCAPE ^ operation)(void)) {
  @try {
    errno = EBADF;
    operation();
    return YES;
  } @catch (NSException* exception) {
    if (![exception.name isEqualToString:NSFileHandleOperationException]) @throw;
    if (error) *error = baton_file_error(errno, nil, unknown);
    return NO;
  }
}

@implementation NSFileHandle (BatonAdditions)

- (NSData*)readDataToEndOfFileAndReturnError:(NSError**)error {
  __block NSData* data;
  attempt(NSFileReadUnknownError, error, ^{
    data = [self readDataToEndOfFile];
  });
  return data;
}

- (NSData*)readDataUpToLength:(NSUInteger)length error:(NSError**)error {
  if (length > INT_MAX) length = INT_MAX;
  __block NSData* data;
  attempt(NSFileReadUnknownError, error, ^{
    data = length ? [self readDataOfLength:(unsigned)length] : [NSData data];
  });
  return data;
}

- (BOOL)writeData:(NSData*)data error:(NSError**)error {
  return attempt(NSFileWriteUnknownError, error, ^{
    [self writeData:data];
  });
}

- (BOOL)synchronizeAndReturnError:(NSError**)error {
  return fsync(self.fileDescriptor) == 0 || write_failed(nil, error);
}

- (BOOL)closeAndReturnError:(NSError**)error {
  return attempt(NSFileWriteUnknownError, error, ^{
    [self closeFile];
  });
}

@end

@implementation NSBundle (BatonAdditions)

- (NSArray<NSURL*>*)URLsForResourcesWithExtension:(NSString*)extension
                                     subdirectory:(NSString*)subdirectory {
  NSMutableArray<NSURL*>* urls = [NSMutableArray array];
  for (NSString* path in [self pathsForResourcesOfType:extension inDirectory:subdirectory]) {
    [urls addObject:[NSURL fileURLWithPath:path]];
  }
  return urls;
}

@end

@implementation NSOutputStream (BatonAdditions)

+ (instancetype)outputStreamWithURL:(NSURL*)url append:(BOOL)append {
  return url.fileURL ? [self outputStreamToFileAtPath:url.path append:append] : nil;
}

@end
