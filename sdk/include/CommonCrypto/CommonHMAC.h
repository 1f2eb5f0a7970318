// Digests with a key. A context holds memory until CCHmacFinal(), so finish each, and copy none.
#ifndef BATON_COMMON_HMAC_H
#define BATON_COMMON_HMAC_H
#pragma clang system_header

#include <CommonCrypto/CommonDigest.h>
#include <stddef.h>

__BEGIN_DECLS

typedef uint32_t CCHmacAlgorithm;
enum {
  kCCHmacAlgSHA1,
  kCCHmacAlgMD5,
  kCCHmacAlgSHA256,
  kCCHmacAlgSHA384,
  kCCHmacAlgSHA512,
  kCCHmacAlgSHA224
};

typedef struct {
  void* state;
} CCHmacContext;

void CCHmac(CCHmacAlgorithm algorithm, const void* key, size_t key_size, const void* bytes,
            size_t size, void* digest);
void CCHmacInit(CCHmacContext* context, CCHmacAlgorithm algorithm, const void* key,
                size_t key_size);
void CCHmacUpdate(CCHmacContext* context, const void* bytes, size_t size);
void CCHmacFinal(CCHmacContext* context, void* digest);

__END_DECLS

#endif
