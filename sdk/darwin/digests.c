// CommonCrypto's digests, on GnuTLS.
#include <CommonCrypto/CommonCrypto.h>
#include <gnutls/crypto.h>
#include <stdio.h>
#include <stdlib.h>

// Callers do not look for failure, and would go on with a digest that was never written.
static void require(int status, const char* function) {
  if (status >= 0) return;
  fprintf(stderr, "%s failed: %s\n", function, gnutls_strerror(status));
  abort();
}

#define DIGEST(name)                                                                              \
  unsigned char* CC_##name(const void* bytes, CC_LONG size, unsigned char* digest) {              \
    require(gnutls_hash_fast(GNUTLS_DIG_##name, bytes, size, digest), __func__);                  \
    return digest;                                                                                \
  }                                                                                               \
  int CC_##name##_Init(CC_MD5_CTX* context) {                                                     \
    gnutls_hash_hd_t state;                                                                       \
    require(gnutls_hash_init(&state, GNUTLS_DIG_##name), __func__);                               \
    context->state = state;                                                                       \
    return 1;                                                                                     \
  }                                                                                               \
  int CC_##name##_Update(CC_MD5_CTX* context, const void* bytes, CC_LONG size) {                  \
    require(context->state ? gnutls_hash(context->state, bytes, size) : GNUTLS_E_INVALID_REQUEST, \
            __func__);                                                                            \
    return 1;                                                                                     \
  }                                                                                               \
  int CC_##name##_Final(unsigned char* digest, CC_MD5_CTX* context) {                             \
    require(context->state ? 0 : GNUTLS_E_INVALID_REQUEST, __func__);                             \
    gnutls_hash_deinit(context->state, digest);                                                   \
    context->state = NULL;                                                                        \
    return 1;                                                                                     \
  }
DIGEST(MD5)
DIGEST(SHA1)
DIGEST(SHA224)
DIGEST(SHA256)
DIGEST(SHA384)
DIGEST(SHA512)

void CCHmacInit(CCHmacContext* context, CCHmacAlgorithm algorithm, const void* key,
                size_t key_size) {
  static const gnutls_mac_algorithm_t kinds[] = {
      [kCCHmacAlgSHA1] = GNUTLS_MAC_SHA1,     [kCCHmacAlgMD5] = GNUTLS_MAC_MD5,
      [kCCHmacAlgSHA256] = GNUTLS_MAC_SHA256, [kCCHmacAlgSHA384] = GNUTLS_MAC_SHA384,
      [kCCHmacAlgSHA512] = GNUTLS_MAC_SHA512, [kCCHmacAlgSHA224] = GNUTLS_MAC_SHA224,
  };
  require(algorithm < sizeof kinds / sizeof *kinds ? 0 : GNUTLS_E_UNKNOWN_HASH_ALGORITHM, __func__);
  gnutls_hmac_hd_t state;
  require(gnutls_hmac_init(&state, kinds[algorithm], key ? key : "", key_size), __func__);
  context->state = state;
}

void CCHmacUpdate(CCHmacContext* context, const void* bytes, size_t size) {
  require(context->state ? gnutls_hmac(context->state, bytes, size) : GNUTLS_E_INVALID_REQUEST,
          __func__);
}

void CCHmacFinal(CCHmacContext* context, void* digest) {
  require(context->state ? 0 : GNUTLS_E_INVALID_REQUEST, __func__);
  gnutls_hmac_deinit(context->state, digest);
  context->state = NULL;
}

void CCHmac(CCHmacAlgorithm algorithm, const void* key, size_t key_size, const void* bytes,
            size_t size, void* digest) {
  CCHmacContext context;
  CCHmacInit(&context, algorithm, key, key_size);
  CCHmacUpdate(&context, bytes, size);
  CCHmacFinal(&context, digest);
}
