// The remaining methods that take a block: those about files, processes and the desktop.
#include <sys/resource.h>

#include "support/witness.h"

TEST(file_coordinator) {
  NSFileCoordinator* coordinator = [NSFileCoordinator new];
  NSURL *a = [NSURL fileURLWithPath:@"a"], *b = [NSURL fileURLWithPath:@"b"];
  WITH_BLOCK(
      GSNoEscapeNewURLHandler,
      ^(NSURL* url) {
        [witness note:url.lastPathComponent];
      },
      [coordinator coordinateReadingItemAtURL:a options:0 error:NULL byAccessor:block];
      [coordinator coordinateWritingItemAtURL:b options:0 error:NULL byAccessor:block];
      CHECK_STR(take_notes(), "a b"));
  WITH_BLOCK(
      GSNoEscapeReadWriteHandler,
      ^(NSURL* from, NSURL* to) {
        [witness note:[from.lastPathComponent stringByAppendingString:to.lastPathComponent]];
      },
      [coordinator coordinateReadingItemAtURL:a
                                      options:0
                             writingItemAtURL:b
                                      options:0
                                        error:NULL
                                   byAccessor:block];
      [coordinator coordinateWritingItemAtURL:b
                                      options:0
                             writingItemAtURL:a
                                      options:0
                                        error:NULL
                                   byAccessor:block];
      CHECK_STR(take_notes(), "ab ba"));
}

TEST(file_coordinator_on_a_queue) {
  NSOperationQueue* queue = [NSOperationQueue new];
  queue.suspended = YES;
  in_dead_frame(^{
    Witness* witness = [Witness new];
    id intent = [NSFileAccessIntent readingIntentWithURL:[NSURL fileURLWithPath:@"a"] options:0];
    // Foundation calls the block without its argument, which ARC must therefore not retain.
    [[NSFileCoordinator new] coordinateAccessWithIntents:@[ intent ]
                                                   queue:queue
                                              byAccessor:^(__unsafe_unretained NSError*) {
                                                [witness note:@"accessed"];
                                              }];
  });
  queue.suspended = NO;
  await_witness_death();
  CHECK_STR(take_notes(), "accessed");
}

// Unlike a permission, a lack of file descriptors stops root too.
static void step_without_descriptors(NSDirectoryEnumerator* walk) {
  struct rlimit limit;
  CHECK_EQ(getrlimit(RLIMIT_NOFILE, &limit), 0);
  CHECK_EQ(setrlimit(RLIMIT_NOFILE, &(struct rlimit){0, limit.rlim_max}), 0);
  [walk nextObject];
  CHECK_EQ(setrlimit(RLIMIT_NOFILE, &limit), 0);
}

// The enumerator does not retain its handler, so the caller must own a copy.
TEST(directory_error_handler) {
  NSFileManager* files = NSFileManager.defaultManager;
  CHECK([files createDirectoryAtPath:@"walked/inner"
         withIntermediateDirectories:YES
                          attributes:nil
                               error:NULL]);
  NSURL* folder = [NSURL fileURLWithPath:@"walked"];
  WITH_BLOCK(
      GSDirEnumErrorHandler,
      ^BOOL(NSURL*, NSError* error) {
        [witness note:@(error.code == EMFILE)];
        return NO;
      },
      step_without_descriptors([files enumeratorAtURL:folder
                           includingPropertiesForKeys:nil
                                              options:0
                                         errorHandler:block]);
      CHECK_STR(take_notes(), "1"));
  CHECK([files removeItemAtPath:@"walked" error:NULL]);
}

TEST(progress_work) {
  WITH_BLOCK(
      GSProgressPendingUnitCountBlock,
      ^{
        [witness note:@"worked"];
      },
      [[NSProgress progressWithTotalUnitCount:2] performAsCurrentWithPendingUnitCount:1
                                                                           usingBlock:block];
      CHECK_STR(take_notes(), "worked"));
}

// gnustep-base has only empty bodies for the rest, or raises. The block must still die.
#define DROPS(Type, ...)       \
  WITH_BLOCK(                  \
      Type,                    \
      ^{                       \
        [witness note:@"run"]; \
      },                       \
      __VA_ARGS__;             \
      CHECK_EQ(note_count(), 0))

TEST(item_provider_drops_blocks) {
  NSItemProvider* provider = [NSItemProvider new];
  NSString* type = @"public.text";
  DROPS(GSProgressHandler, [provider registerDataRepresentationForTypeIdentifier:type
                                                                      visibility:0
                                                                     loadHandler:block]);
  DROPS(GSProgressURLBOOLHandler, [provider registerFileRepresentationForTypeIdentifier:type
                                                                            fileOptions:0
                                                                             visibility:0
                                                                            loadHandler:block]);
  DROPS(GSProviderCompletionHandler, [provider loadDataRepresentationForTypeIdentifier:type
                                                                     completionHandler:block]);
  DROPS(GSProviderURLCompletionHandler, [provider loadFileRepresentationForTypeIdentifier:type
                                                                        completionHandler:block]);
  DROPS(GSProviderURLBOOLCompletionHandler,
        [provider loadInPlaceFileRepresentationForTypeIdentifier:type completionHandler:block]);
  DROPS(GSItemProviderWritingHandler, [provider registerObjectOfClass:Nil
                                                           visibility:0
                                                          loadHandler:block]);
  DROPS(GSItemProviderReadingHandler, [provider loadObjectOfClass:Nil completionHandler:block]);
  DROPS(NSItemProviderLoadHandler, [provider registerItemForTypeIdentifier:type loadHandler:block];
        [provider setPreviewImageHandler:block]);
  DROPS(NSItemProviderCompletionHandler, [provider loadItemForTypeIdentifier:type
                                                                     options:nil
                                                           completionHandler:block];
        [provider loadPreviewImageWithOptions:nil completionHandler:block]);
}

TEST(linguistic_tagger_drops_blocks) {
  NSLinguisticTagger* tagger = [NSLinguisticTagger new];
  const NSRange range = {0, 0};
  DROPS(GSLinguisticTagRangeBoolBlock, [tagger enumerateTagsInRange:range
                                                               unit:0
                                                             scheme:nil
                                                            options:0
                                                         usingBlock:block];
        [NSLinguisticTagger enumerateTagsForString:@""
                                             range:range
                                              unit:0
                                            scheme:nil
                                           options:0
                                       orthography:nil
                                        usingBlock:block]);
  DROPS(GSLinguisticTagRangeRangeBoolBlock, [tagger enumerateTagsInRange:range
                                                                  scheme:nil
                                                                 options:0
                                                              usingBlock:block]);
  DROPS(GSLinguisticTagRangeRangeBoolBlock,
        CHECK_RAISES(NSInvalidArgumentException, [@"" enumerateLinguisticTagsInRange:range
                                                                              scheme:nil
                                                                             options:0
                                                                         orthography:nil
                                                                          usingBlock:block]));
}

TEST(process_services_drop_blocks) {
  NSProcessInfo* process = NSProcessInfo.processInfo;
  NSExtensionContext* context = [NSExtensionContext new];
  NSURL* file = [NSURL fileURLWithPath:@"a"];
  DROPS(GSPerformActivityBlock, [process performActivityWithOptions:0 reason:@"" usingBlock:block]);
  DROPS(GSPerformExpiringActivityBlock, [process performExpiringActivityWithReason:@""
                                                                        usingBlock:block]);
  DROPS(GSOpenURLCompletionHandler, [context openURL:file completionHandler:block];
        [context completeRequestReturningItems:nil completionHandler:block]);
  DROPS(NSProgressPublishingHandler, [NSProgress addSubscriberForFileURL:file
                                                   withPublishingHandler:block]);
  DROPS(GSBatchAccessorCompositeBlock,
        [[NSFileCoordinator new] prepareForReadingItemsAtURLs:@[]
                                                      options:0
                                           writingItemsAtURLs:@[]
                                                      options:0
                                                        error:NULL
                                                   byAccessor:block]);
}

TEST(xpc_connection_refuses_blocks) {
  NSXPCConnection* connection = [NSXPCConnection alloc];
  NSString* refusal = NSInvalidArgumentException;
  DROPS(GSXPCProxyErrorHandler,
        CHECK_RAISES(refusal, [connection remoteObjectProxyWithErrorHandler:block]);
        CHECK_RAISES(refusal, [connection synchronousRemoteObjectProxyWithErrorHandler:block]));
  DROPS(GSXPCInterruptionHandler, CHECK_RAISES(refusal, [connection setInterruptionHandler:block]);
        CHECK_RAISES(refusal, [connection setInvalidationHandler:block]));
}
