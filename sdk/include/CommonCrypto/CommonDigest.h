// Digests. A context holds memory from _Init() to _Final(), so finish each, and copy none.
#ifndef BATON_COMMON_DIGEST_H
#define BATON_COMMON_DIGEST_H
#pragma clang system_header

#include <stdint.h>
#include <sys/cdefs.h>

__BEGIN_DECLS

typedef uint32_t CC_LONG;

#define CC_MD5_DIGEST_LENGTH 16
#define CC_SHA1_DIGEST_LENGTH 20
#define CC_SHA224_DIGEST_LENGTH 28
#define CC_SHA256_DIGEST_LENGTH 32
#define CC_SHA384_DIGEST_LENGTH 48
#define CC_SHA512_DIGEST_LENGTH 64

typedef struct {
  void* state;
} CC_MD5_CTX, CC_SHA1_CTX, CC_SHA256_CTX, CC_SHA512_CTX;

// CC_SHA256(), CC_SHA256_Init() and their kin. Those that give an int give 1 for success.
#define BATON_DIGEST(name, Context)                                                 \
  unsigned char* CC_##name(const void* bytes, CC_LONG size, unsigned char* digest); \
  int CC_##name##_Init(Context* context);                                           \
  int CC_##name##_Update(Context* context, const void* bytes, CC_LONG size);        \
  int CC_##name##_Final(unsigned char* digest, Context* context);
BATON_DIGEST(MD5, CC_MD5_CTX)
BATON_DIGEST(SHA1, CC_SHA1_CTX)
BATON_DIGEST(SHA224, CC_SHA256_CTX)
BATON_DIGEST(SHA256, CC_SHA256_CTX)
BATON_DIGEST(SHA384, CC_SHA512_CTX)
BATON_DIGEST(SHA512, CC_SHA512_CTX)
#undef BATON_DIGEST

__END_DECLS

#endif
