// Additions to collections.
#ifndef BATON_ADDITIONS_COLLECTIONS_H
#define BATON_ADDITIONS_COLLECTIONS_H
#pragma clang system_header

#import <Foundation/Foundation.h>

@interface NSArray <ElementT>(BatonAdditions)
+ (NSArray<ElementT>*)arrayWithContentsOfURL:(NSURL*)url error:(NSError**)error;
- (NSArray<ElementT>*)initWithContentsOfURL:(NSURL*)url error:(NSError**)error;
- (BOOL)writeToURL:(NSURL*)url error:(NSError**)error;
@end

@interface NSDictionary <KeyT, ValT>(BatonAdditions)
+ (NSDictionary<NSString*, ValT>*)dictionaryWithContentsOfURL:(NSURL*)url error:(NSError**)error;
- (NSDictionary<NSString*, ValT>*)initWithContentsOfURL:(NSURL*)url error:(NSError**)error;
- (BOOL)writeToURL:(NSURL*)url error:(NSError**)error;
- (void)getObjects:(__unsafe_unretained ValT[])objects
           andKeys:(__unsafe_unretained KeyT[])keys
             count:(NSUInteger)count;
+ (id)sharedKeySetForKeys:(NSArray<KeyT>*)keys;
@end

@interface NSMutableDictionary <KeyT, ValT>(BatonAdditions)
+ (NSMutableDictionary<KeyT, ValT>*)dictionaryWithSharedKeySet:(id)keySet;
@end

@interface NSIndexSet (BatonAdditions)
- (NSUInteger)indexPassingTest:(BOOL (^)(NSUInteger index, BOOL* stop))test;
- (NSUInteger)indexWithOptions:(NSEnumerationOptions)options
                   passingTest:(BOOL (^)(NSUInteger index, BOOL* stop))test;
- (NSUInteger)indexInRange:(NSRange)range
                   options:(NSEnumerationOptions)options
               passingTest:(BOOL (^)(NSUInteger index, BOOL* stop))test;
- (NSIndexSet*)indexesPassingTest:(BOOL (^)(NSUInteger index, BOOL* stop))test;
- (NSIndexSet*)indexesWithOptions:(NSEnumerationOptions)options
                      passingTest:(BOOL (^)(NSUInteger index, BOOL* stop))test;
- (NSIndexSet*)indexesInRange:(NSRange)range
                      options:(NSEnumerationOptions)options
                  passingTest:(BOOL (^)(NSUInteger index, BOOL* stop))test;
@end

@interface NSIndexPath (BatonAdditions)
- (void)getIndexes:(NSUInteger*)indexes range:(NSRange)range;
@end

@interface NSObject (BatonOrderedSets)
- (NSMutableOrderedSet*)mutableOrderedSetValueForKey:(NSString*)key;
- (NSMutableOrderedSet*)mutableOrderedSetValueForKeyPath:(NSString*)keyPath;
@end

#endif
