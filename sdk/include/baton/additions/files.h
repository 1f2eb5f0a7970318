// Additions to the classes that deal with files.
#ifndef BATON_ADDITIONS_FILES_H
#define BATON_ADDITIONS_FILES_H
#pragma clang system_header

#import <Foundation/Foundation.h>

@interface NSFileManager (BatonAdditions)
@property (readonly) NSURL* temporaryDirectory;
@property (readonly) NSURL* homeDirectoryForCurrentUser;
- (NSArray<NSString*>*)subpathsOfDirectoryAtPath:(NSString*)path error:(NSError**)error;
- (NSString*)destinationOfSymbolicLinkAtPath:(NSString*)path error:(NSError**)error;
- (BOOL)createSymbolicLinkAtURL:(NSURL*)url
             withDestinationURL:(NSURL*)destination
                          error:(NSError**)error;
@end

@interface NSFileHandle (BatonAdditions)
- (NSData*)readDataToEndOfFileAndReturnError:(NSError**)error;
- (NSData*)readDataUpToLength:(NSUInteger)length error:(NSError**)error;
- (BOOL)writeData:(NSData*)data error:(NSError**)error;
- (BOOL)synchronizeAndReturnError:(NSError**)error;
- (BOOL)closeAndReturnError:(NSError**)error;
@end

@interface NSURL (BatonFiles)
+ (NSURL*)fileURLWithFileSystemRepresentation:(const char*)path
                                  isDirectory:(BOOL)isDirectory
                                relativeToURL:(NSURL*)base;
@property (readonly) const char* fileSystemRepresentation NS_RETURNS_INNER_POINTER;
- (BOOL)getFileSystemRepresentation:(char*)buffer maxLength:(NSUInteger)maxLength;
@property (readonly) BOOL hasDirectoryPath;
/// Has the name, kind, size, times and permissions of a file. Other keys are left out.
- (NSDictionary<NSURLResourceKey, id>*)resourceValuesForKeys:(NSArray<NSURLResourceKey>*)keys
                                                       error:(NSError**)error;
@end

@interface NSBundle (BatonAdditions)
- (NSArray<NSURL*>*)URLsForResourcesWithExtension:(NSString*)extension
                                     subdirectory:(NSString*)subdirectory;
@end

@interface NSOutputStream (BatonAdditions)
+ (instancetype)outputStreamWithURL:(NSURL*)url append:(BOOL)append;
@end

#endif
