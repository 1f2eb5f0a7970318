#import "file_errors.h"

static NSInteger code_of(int number, NSInteger unknown) {
  const bool reading = unknown == NSFileReadUnknownError;
  switch (number) {
    case ENOENT:
      return reading ? NSFileReadNoSuchFileError : NSFileNoSuchFileError;
    case EPERM:
    case EACCES:
      return reading ? NSFileReadNoPermissionError : NSFileWriteNoPermissionError;
    case ENAMETOOLONG:
      return reading ? NSFileReadInvalidFileNameError : NSFileWriteInvalidFileNameError;
    case EEXIST:
      return NSFileWriteFileExistsError;
    case EDQUOT:
    case ENOSPC:
      return NSFileWriteOutOfSpaceError;
    case EROFS:
      return NSFileWriteVolumeReadOnlyError;
    default:
      return unknown;
  }
}

NSError* baton_file_error(int number, NSString* path, NSInteger unknown) {
  NSMutableDictionary<NSErrorUserInfoKey, id>* details = [NSMutableDictionary dictionary];
  details[NSUnderlyingErrorKey] = [NSError errorWithDomain:NSPOSIXErrorDomain
                                                      code:number
                                                  userInfo:nil];
  details[NSLocalizedDescriptionKey] =
      [NSString stringWithFormat:@"%@: %s", path ?: @"A file", strerror(number)];
  if (path) details[NSFilePathErrorKey] = path;
  return [NSError errorWithDomain:NSCocoaErrorDomain
                             code:code_of(number, unknown)
                         userInfo:details];
}
