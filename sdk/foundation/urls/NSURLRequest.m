// Upstream's requests, which keep only the first of a protocol's properties.
// Flags: -fno-objc-arc -Wno-objc-protocol-method-implementation
#include <NSURLRequest.m>

@implementation NSURLRequest (BatonProperties)

- (void)_setProperty:(id)value forKey:(NSString*)key {
  if (!this->properties) this->properties = [NSMutableDictionary new];
  [this->properties setObject:value forKey:key];
}

@end
