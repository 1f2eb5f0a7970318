// NSURLSession, against a server on the loopback address that answers with what it was sent.
#include <arpa/inet.h>

#include "support/witness.h"

static void answer(int connection) {
  FILE* stream = fdopen(connection, "r");
  char method[16] = "", path[64] = "", line[256], body[64] = "";
  size_t length = 0;
  bool is_chunked = false;
  if (fscanf(stream, "%15s %63s", method, path) == 2) {
    while (fgets(line, sizeof line, stream) && strcmp(line, "\r\n") != 0) {
      if (strncasecmp(line, "Content-Length:", 15) == 0) length = strtoul(line + 15, NULL, 10);
      is_chunked |= strcasecmp(line, "Transfer-Encoding: chunked\r\n") == 0;
    }
    if (is_chunked && fgets(line, sizeof line, stream)) length = strtoul(line, NULL, 16);
    CHECK(length < sizeof body && fread(body, 1, length, stream) == length);
    if (is_chunked) CHECK_EQ(fread(line, 1, strlen("\r\n0\r\n\r\n"), stream), 7);
    dprintf(connection, "HTTP/1.1 %s\r\nConnection: close\r\nContent-Length: %zu\r\n\r\n%s%s%s",
            strcmp(path, "/missing") == 0 ? "404 Not Found" : "200 OK",
            strlen(method) + strlen(path) + length, method, path, body);
  }
  fclose(stream);
}

// Gives a socket that has a port of its own.
static int bound_socket(int* port) {
  struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
  socklen_t size = sizeof address;
  int descriptor = socket(AF_INET, SOCK_STREAM, 0);
  CHECK_EQ(bind(descriptor, (struct sockaddr*)&address, size), 0);
  CHECK_EQ(getsockname(descriptor, (struct sockaddr*)&address, &size), 0);
  *port = ntohs(address.sin_port);
  return descriptor;
}

static NSURL* url_at(int port, NSString* path) {
  return [NSURL URLWithString:[NSString stringWithFormat:@"http://127.0.0.1:%d%@", port, path]];
}

static NSURL* served(NSString* path) {
  static int port;
  if (!port) {
    int listener = bound_socket(&port);
    CHECK_EQ(listen(listener, 8), 0);
    [NSThread detachNewThreadWithBlock:^{
      for (;;) answer(accept(listener, NULL, NULL));
    }];
  }
  return url_at(port, path);
}

static NSURLRequest* request_to(NSString* method, NSString* path) {
  NSMutableURLRequest* request = [NSMutableURLRequest requestWithURL:served(path)];
  request.HTTPMethod = method;
  return request;
}

typedef void (^Completion)(id, NSURLResponse*, NSError*);

// Makes the task in a frame that is dead when it starts. Gives the status and the body.
static const char* outcome_of(NSURLSessionTask* (^make)(NSURLSession*, Completion)) {
  __block NSURLSessionTask* task;
  in_dead_frame(^{
    Witness* witness = [Witness new];
    task = make(NSURLSession.sharedSession, ^(id result, NSURLResponse* response, NSError* error) {
      NSData* body =
          [result isKindOfClass:NSURL.class] ? [NSData dataWithContentsOfURL:result] : result;
      NSString* text =
          body ? [[NSString alloc] initWithData:body encoding:NSUTF8StringEncoding] : @"";
      [witness
          note:error ? [NSString stringWithFormat:@"error %ld", error.code]
                     : [NSString stringWithFormat:@"%ld %@",
                                                  ((NSHTTPURLResponse*)response).statusCode, text]];
    });
  });
  [task resume];
  run_loop_until(^bool {
    return note_count() > 0;
  });
  return take_notes();
}

#define OUTCOME(...)                                      \
  outcome_of(^(NSURLSession * session, Completion done) { \
    return __VA_ARGS__;                                   \
  })

TEST(data_tasks) {
  CHECK_STR(OUTCOME([session dataTaskWithURL:served(@"/a") completionHandler:done]), "200 GET/a");
  CHECK_STR(OUTCOME([session dataTaskWithRequest:request_to(@"DELETE", @"/missing")
                               completionHandler:done]),
            "404 DELETE/missing");
}

TEST(download_tasks) {
  CHECK_STR(OUTCOME([session downloadTaskWithURL:served(@"/b") completionHandler:done]),
            "200 GET/b");
  CHECK_STR(OUTCOME([session downloadTaskWithRequest:request_to(@"GET", @"/c")
                                   completionHandler:done]),
            "200 GET/c");
  CHECK_RAISES(NSInvalidArgumentException, OUTCOME([session downloadTaskWithResumeData:[NSData data]
                                                                     completionHandler:done]));
}

TEST(upload_tasks) {
  NSData* body = [@"=42" dataUsingEncoding:NSUTF8StringEncoding];
  NSURL* file = [NSURL fileURLWithPath:@"upload.txt"];
  CHECK([body writeToURL:file atomically:NO]);
  CHECK_STR(OUTCOME([session uploadTaskWithRequest:request_to(@"POST", @"/d")
                                          fromData:body
                                 completionHandler:done]),
            "200 POST/d=42");
  CHECK_STR(OUTCOME([session uploadTaskWithRequest:request_to(@"PUT", @"/e")
                                          fromFile:file
                                 completionHandler:done]),
            "200 PUT/e=42");
}

TEST(refused_connection) {
  int port;
  int unheard = bound_socket(&port);
  CHECK_STR(OUTCOME([session dataTaskWithURL:url_at(port, @"/") completionHandler:done]),
            "error -1004");
  close(unheard);
}

TEST(lists_of_tasks) {
  NSURLSession* session =
      [NSURLSession sessionWithConfiguration:NSURLSessionConfiguration.defaultSessionConfiguration];
  NSURLSessionTask* task = [session dataTaskWithURL:served(@"/never")];
  in_dead_frame(^{
    Witness* witness = [Witness new];
    [session getAllTasksWithCompletionHandler:^(NSArray* all) {
      [witness note:@([all containsObject:task])];
    }];
    [session getTasksWithCompletionHandler:^(NSArray* data, NSArray* uploads, NSArray* downloads) {
      [witness note:@(data.count + 10 * (uploads.count + downloads.count))];
    }];
  });
  await_witness_death();
  CHECK_STR(take_notes(), "1 1");
}
