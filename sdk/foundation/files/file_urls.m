// What a URL says about its file.
#import <sys/stat.h>

#import "file_errors.h"

static NSDate* date_of(struct statx_timestamp time) {
  return [NSDate dateWithTimeIntervalSince1970:(double)time.tv_sec + time.tv_nsec / 1e9];
}

static NSNumber* flag(bool value) { return value ? @YES : @NO; }

static NSDictionary<NSURLResourceKey, id>* all_values(NSURL* url, NSError** error) {
  const char* path = url.fileSystemRepresentation;
  struct statx file;
  if (statx(AT_FDCWD, path, AT_SYMLINK_NOFOLLOW, STATX_BASIC_STATS | STATX_BTIME, &file) != 0) {
    if (error) *error = baton_file_error(errno, url.path, NSFileReadUnknownError);
    return nil;
  }
  NSString* name = url.lastPathComponent;
  NSMutableDictionary<NSURLResourceKey, id>* values = [@{
    NSURLNameKey : name,
    NSURLPathKey : url.path,
    NSURLIsHiddenKey : flag([name hasPrefix:@"."]),
    NSURLIsDirectoryKey : flag(S_ISDIR(file.stx_mode)),
    NSURLIsRegularFileKey : flag(S_ISREG(file.stx_mode)),
    NSURLIsSymbolicLinkKey : flag(S_ISLNK(file.stx_mode)),
    NSURLIsReadableKey : flag(access(path, R_OK) == 0),
    NSURLIsWritableKey : flag(access(path, W_OK) == 0),
    NSURLIsExecutableKey : flag(access(path, X_OK) == 0),
    NSURLLinkCountKey : @(file.stx_nlink),
    NSURLContentAccessDateKey : date_of(file.stx_atime),
    NSURLContentModificationDateKey : date_of(file.stx_mtime),
    NSURLAttributeModificationDateKey : date_of(file.stx_ctime),
  } mutableCopy];
  if (file.stx_mask & STATX_BTIME) values[NSURLCreationDateKey] = date_of(file.stx_btime);
  if (!S_ISDIR(file.stx_mode)) {
    values[NSURLFileSizeKey] = values[NSURLTotalFileSizeKey] = @(file.stx_size);
    values[NSURLFileAllocatedSizeKey] = values[NSURLTotalFileAllocatedSizeKey] =
        @(file.stx_blocks * 512);
  }
  return values;
}

#pragma clang diagnostic ignored "-Wobjc-protocol-method-implementation"

@implementation NSURL (BatonFiles)

+ (NSURL*)fileURLWithFileSystemRepresentation:(const char*)path
                                  isDirectory:(BOOL)isDirectory
                                relativeToURL:(NSURL*)base {
  NSString* name = [NSFileManager.defaultManager stringWithFileSystemRepresentation:path
                                                                             length:strlen(path)];
  return [self fileURLWithPath:name isDirectory:isDirectory relativeToURL:base];
}

- (const char*)fileSystemRepresentation {
  NSString* path = self.path;
  return path.length > 0 ? path.fileSystemRepresentation : "";
}

- (BOOL)getFileSystemRepresentation:(char*)buffer maxLength:(NSUInteger)maxLength {
  return strlcpy(buffer, self.fileSystemRepresentation, maxLength) < maxLength;
}

- (BOOL)hasDirectoryPath {
  NSCharacterSet* ends = [NSCharacterSet characterSetWithCharactersInString:@"?#"];
  return self.path.length > 0 &&
         [[self.absoluteString componentsSeparatedByCharactersInSet:ends][0] hasSuffix:@"/"];
}

- (NSDictionary<NSURLResourceKey, id>*)resourceValuesForKeys:(NSArray<NSURLResourceKey>*)keys
                                                       error:(NSError**)error {
  NSDictionary<NSURLResourceKey, id>* all = self.fileURL ? all_values(self, error) : @{};
  if (!all) return nil;
  NSMutableDictionary<NSURLResourceKey, id>* values = [NSMutableDictionary dictionary];
  for (NSURLResourceKey key in keys) {
    if (all[key]) values[key] = all[key];
  }
  return values;
}

// Upstream's always fails.
- (BOOL)getResourceValue:(id*)value forKey:(NSURLResourceKey)key error:(NSError**)error {
  NSDictionary<NSURLResourceKey, id>* values = [self resourceValuesForKeys:@[ key ] error:error];
  *value = values[key];
  return values != nil;
}

@end
