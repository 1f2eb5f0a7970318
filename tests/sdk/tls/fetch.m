// Prints, for each of Foundation's ways to reach a server with TLS, whether it got an answer.
// Usage: fetch URL
#import <Foundation/Foundation.h>

static bool by_session(NSURL* url) {
  dispatch_semaphore_t done = dispatch_semaphore_create(0);
  __block bool answered = false;
  [[NSURLSession.sharedSession
        dataTaskWithURL:url
      completionHandler:^(NSData* body, NSURLResponse* response, NSError* error) {
        answered = body.length > 0 && response && !error;
        dispatch_semaphore_signal(done);
      }] resume];
  dispatch_semaphore_wait(done, DISPATCH_TIME_FOREVER);
  return answered;
}

static bool by_connection(NSURL* url) {
  return [NSURLConnection sendSynchronousRequest:[NSURLRequest requestWithURL:url]
                               returningResponse:NULL
                                           error:NULL]
             .length > 0;
}

static bool by_data(NSURL* url) { return [[NSData dataWithContentsOfURL:url] length] > 0; }

int main(int count, char** arguments) {
  @autoreleasepool {
    NSURL* url = [NSURL URLWithString:@(arguments[count - 1])];
    printf("%d %d %d\n", by_session(url), by_connection(url), by_data(url));
  }
  return 0;
}
