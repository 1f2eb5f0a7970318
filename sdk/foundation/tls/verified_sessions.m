// Streams, file handles, NSURLConnection and -dataWithContentsOfURL: verify a server's certificate
// and its name, unless the program says otherwise. Upstream's default is to verify nothing, and its
// test of the name is the wrong way round. NSURLSession leaves all this to libcurl.
// Flags: -fno-objc-arc -Wno-objc-protocol-method-implementation
#import <Foundation/Foundation.h>
#import <GNUstepBase/GSTLS.h>
#import <GNUstepBase/NSFileHandle+GNUstepBase.h>
#import <GNUstepBase/NSStream+GNUstepBase.h>

// Upstream's private classes. A session's transport is a GSTLSHandle or a GSStreamHandler.
@interface GSStreamHandler : NSObject
- (NSInputStream*)istream;
@end

@interface GSFileHandle : NSFileHandle
@end

@interface GSTLSHandle : GSFileHandle
- (id)initAsClientInBackgroundAtAddress:(NSString*)address
                                service:(NSString*)service
                               protocol:(NSString*)protocol
                               forModes:(NSArray*)modes;
- (NSDictionary*)sslOptions;
@end

static NSDictionary* with_option(NSDictionary* options, NSString* key, id value) {
  NSMutableDictionary* changed = [NSMutableDictionary dictionaryWithDictionary:options];
  [changed setValue:value forKey:key];
  return changed;
}

// With commas between them.
static NSString* names_asked_for(NSDictionary* options, NSString* fallback) {
  return options[GSTLSRemoteHosts] ?: options[GSTLSServerName] ?: fallback;
}

static bool has_process_wide_choice(void) {
  return [NSUserDefaults.standardUserDefaults stringForKey:@"GSTLSVerifyServer"] ||
         getenv("GS_TLS_VERIFY_S");
}

static bool is_certified_as(gnutls_session_t session, NSString* name, const char* purpose) {
  gnutls_typed_vdata_st demands[] = {
      {GNUTLS_DT_DNS_HOSTNAME, (unsigned char*)name.UTF8String, 0},
      {GNUTLS_DT_KEY_PURPOSE_OID, (unsigned char*)purpose, 0},
  };
  unsigned faults = 0;
  return name.length > 0 && gnutls_certificate_verify_peers(session, demands, 2, &faults) == 0 &&
         faults == 0;
}

@interface BatonTLSSession : GSTLSSession
@end

@implementation BatonTLSSession {
  NSString* _names;
}

- (id)initWithOptions:(NSDictionary*)options
            direction:(BOOL)isOutgoing
            transport:(void*)transport
                 push:(GSTLSIOW)push
                 pull:(GSTLSIOR)pull {
  _names = [(isOutgoing ? names_asked_for(options, nil) : options[GSTLSRemoteHosts]) copy];
  options = with_option(options, GSTLSRemoteHosts, nil);
  if (isOutgoing && !options[GSTLSVerify] && !has_process_wide_choice()) {
    options = with_option(options, GSTLSVerify, @"YES");
  }
  return [super initWithOptions:options
                      direction:isOutgoing
                      transport:transport
                           push:push
                           pull:pull];
}

- (void)dealloc {
  [_names release];
  [super dealloc];
}

// A stream that was given no name knows only the address.
- (NSString*)peerAddress {
  id transport = handle;
  if (![transport isKindOfClass:GSStreamHandler.class]) return nil;
  return [[transport istream] propertyForKey:GSStreamRemoteAddressKey];
}

- (int)verify {
  int result = [super verify];
  if (result < 0 || (!outgoing && !_names)) return result;
  NSString* names = _names ?: [self peerAddress];
  const char* purpose = outgoing ? GNUTLS_KP_TLS_WWW_SERVER : GNUTLS_KP_TLS_WWW_CLIENT;
  for (NSString* name in [names componentsSeparatedByString:@","]) {
    if (is_certified_as(session, [name stringByTrimmingSpaces], purpose)) return result;
  }
  ASSIGN(problem,
         ([NSString stringWithFormat:@"TLS verification: the certificate is not for '%@'", names]));
  return GNUTLS_E_CERTIFICATE_ERROR;
}
@end

@implementation GSTLSSession (BatonVerification)
+ (instancetype)allocWithZone:(NSZone*)zone {
  return NSAllocateObject(self == GSTLSSession.class ? BatonTLSSession.class : self, 0, zone);
}
@end

// Given no name, upstream's handle asks the DNS for the peer's, which the peer may have chosen.
@interface BatonTLSHandle : GSTLSHandle
@end

@implementation BatonTLSHandle {
  NSString* _host;
}

- (id)initAsClientInBackgroundAtAddress:(NSString*)address
                                service:(NSString*)service
                               protocol:(NSString*)protocol
                               forModes:(NSArray*)modes {
  _host = [address copy];
  return [super initAsClientInBackgroundAtAddress:address
                                          service:service
                                         protocol:protocol
                                         forModes:modes];
}

- (void)dealloc {
  [_host release];
  [super dealloc];
}

- (BOOL)sslHandshakeEstablished:(BOOL*)result outgoing:(BOOL)isOutgoing {
  NSDictionary* options = [self sslOptions];
  if (isOutgoing && !options[GSTLSRemoteHosts]) {
    NSString* names = names_asked_for(options, _host ?: [self socketAddress] ?: @"");
    [self sslSetOptions:with_option(options, GSTLSRemoteHosts, names)];
  }
  return [super sslHandshakeEstablished:result outgoing:isOutgoing];
}
@end

@implementation GSTLSHandle (BatonVerification)
+ (instancetype)allocWithZone:(NSZone*)zone {
  return NSAllocateObject(self == GSTLSHandle.class ? BatonTLSHandle.class : self, 0, zone);
}
@end
