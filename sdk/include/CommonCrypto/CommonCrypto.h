// Of CommonCrypto there are the digests and HMAC, but no ciphers.
#pragma clang system_header
#include <CommonCrypto/CommonDigest.h>
#include <CommonCrypto/CommonHMAC.h>
