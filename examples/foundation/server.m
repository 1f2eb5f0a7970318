// A server that answers each line of its input, and whose cache grows for ever. docs/debugging.md
// hunts that down.
#import <Foundation/Foundation.h>
#import <dispatch/dispatch.h>

@interface Session : NSObject
@property (copy) NSString* request;
@property NSMutableData* reply;
@end

@implementation Session
@end

@interface Server : NSObject
@property NSMutableDictionary* sessions;
@end

@implementation Server
- (void)answer:(NSString*)request {
  Session* session = [Session new];
  session.request = request;
  session.reply = [NSMutableData dataWithLength:1024];
  self.sessions[request] = session;
  puts("ok");
  fflush(stdout);
}
@end

static Server* server;

int main(void) {
  server = [Server new];
  server.sessions = [NSMutableDictionary new];
  dispatch_queue_t queue = dispatch_queue_create("requests", DISPATCH_QUEUE_SERIAL);
  for (char line[200]; fgets(line, sizeof line, stdin);) {
    NSString* request = [[NSString alloc] initWithUTF8String:line];
    dispatch_async(queue, ^{
      [server answer:request];
    });
  }
  dispatch_sync(queue, ^{
    server = nil;
  });
}
