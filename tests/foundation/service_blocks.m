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

TEST(thread_blocks) {
  in_dead_frame(^{
    Witness* witness = [Witness new];
    [NSThread detachNewThreadWithBlock:^{
      [witness note:@(NSThread.isMainThread)];
    }];
  });
  await_witness_death();
  __block NSThread* thread;
  in_dead_frame(^{
    Witness* witness = [Witness new];
    thread = [[NSThread alloc] initWithBlock:^{
      [witness note:@"started"];
    }];
  });
  [thread start];
  thread = nil;
  await_witness_death();
  CHECK_STR(take_notes(), "0 started");
}

// The task does not retain its handler, and gives it no argument.
TEST(task_termination_handler) {
  WITH_BLOCK(
      GSTaskTerminationHandler,
      ^{
        [witness note:@"ended"];
      },
      [[NSTask launchedTaskWithExecutableURL:[NSURL fileURLWithPath:@"/bin/sleep"]
                                   arguments:@[ @"0.1" ]
                                       error:NULL
                          terminationHandler:block] waitUntilExit];
      CHECK_STR(take_notes(), "ended"));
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

#define REFUSES(Type, ...) DROPS(Type, CHECK_RAISES(NSInvalidArgumentException, __VA_ARGS__))

TEST(item_provider_refuses_blocks) {
  NSItemProvider* provider = [NSItemProvider alloc];
  NSString* type = @"public.text";
  REFUSES(GSProgressHandler, [provider registerDataRepresentationForTypeIdentifier:type
                                                                        visibility:0
                                                                       loadHandler:block]);
  REFUSES(GSProgressURLBOOLHandler, [provider registerFileRepresentationForTypeIdentifier:type
                                                                              fileOptions:0
                                                                               visibility:0
                                                                              loadHandler:block]);
  REFUSES(GSProviderCompletionHandler, [provider loadDataRepresentationForTypeIdentifier:type
                                                                       completionHandler:block]);
  REFUSES(GSProviderURLCompletionHandler, [provider loadFileRepresentationForTypeIdentifier:type
                                                                          completionHandler:block]);
  REFUSES(GSProviderURLBOOLCompletionHandler,
          [provider loadInPlaceFileRepresentationForTypeIdentifier:type completionHandler:block]);
  REFUSES(GSItemProviderWritingHandler, [provider registerObjectOfClass:Nil
                                                             visibility:0
                                                            loadHandler:block]);
  REFUSES(GSItemProviderReadingHandler, [provider loadObjectOfClass:Nil completionHandler:block]);
  REFUSES(NSItemProviderLoadHandler, [provider registerItemForTypeIdentifier:type
                                                                 loadHandler:block]);
  REFUSES(NSItemProviderLoadHandler, [provider setPreviewImageHandler:block]);
  REFUSES(NSItemProviderCompletionHandler, [provider loadItemForTypeIdentifier:type
                                                                       options:nil
                                                             completionHandler:block]);
  REFUSES(NSItemProviderCompletionHandler, [provider loadPreviewImageWithOptions:nil
                                                               completionHandler:block]);
}

TEST(linguistic_tagger_refuses_blocks) {
  NSLinguisticTagger* tagger = [NSLinguisticTagger new];
  const NSRange range = {0, 0};
  REFUSES(GSLinguisticTagRangeBoolBlock, [tagger enumerateTagsInRange:range
                                                                 unit:0
                                                               scheme:nil
                                                              options:0
                                                           usingBlock:block]);
  DROPS(GSLinguisticTagRangeBoolBlock,
        CHECK_RAISES(NSGenericException, [NSLinguisticTagger enumerateTagsForString:@""
                                                                              range:range
                                                                               unit:0
                                                                             scheme:nil
                                                                            options:0
                                                                        orthography:nil
                                                                         usingBlock:block]));
  REFUSES(GSLinguisticTagRangeRangeBoolBlock, [tagger enumerateTagsInRange:range
                                                                    scheme:nil
                                                                   options:0
                                                                usingBlock:block]);
  REFUSES(GSLinguisticTagRangeRangeBoolBlock, [@"" enumerateLinguisticTagsInRange:range
                                                                           scheme:nil
                                                                          options:0
                                                                      orthography:nil
                                                                       usingBlock:block]);
}

TEST(process_services_drop_blocks) {
  NSProcessInfo* process = NSProcessInfo.processInfo;
  NSExtensionContext* context = [NSExtensionContext new];
  NSURL* file = [NSURL fileURLWithPath:@"a"];
  DROPS(GSPerformActivityBlock, [process performActivityWithOptions:0 reason:@"" usingBlock:block]);
  DROPS(GSPerformExpiringActivityBlock, [process performExpiringActivityWithReason:@""
                                                                        usingBlock:block]);
  REFUSES(GSOpenURLCompletionHandler, [context openURL:file completionHandler:block]);
  REFUSES(GSOpenURLCompletionHandler, [context completeRequestReturningItems:nil
                                                           completionHandler:block]);
  DROPS(NSProgressPublishingHandler,
        CHECK_RAISES(NSGenericException, [NSProgress addSubscriberForFileURL:file
                                                       withPublishingHandler:block]));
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
  REFUSES(GSXPCProxyErrorHandler, [connection remoteObjectProxyWithErrorHandler:block]);
  REFUSES(GSXPCProxyErrorHandler, [connection synchronousRemoteObjectProxyWithErrorHandler:block]);
  REFUSES(GSXPCInterruptionHandler, [connection setInterruptionHandler:block]);
  REFUSES(GSXPCInterruptionHandler, [connection setInvalidationHandler:block]);
}
