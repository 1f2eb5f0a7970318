// Conversions between byte orders.
#ifndef BATON_LIBKERN_OSBYTEORDER_H
#define BATON_LIBKERN_OSBYTEORDER_H
#pragma clang system_header

#include <stdint.h>

enum { OSUnknownByteOrder, OSLittleEndian, OSBigEndian };

#define BATON_HOST_ORDER (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? OSBigEndian : OSLittleEndian)
#define BATON_REORDER(order, bits, value) \
  ((uint##bits##_t)(BATON_HOST_ORDER == (order) ? (value) : __builtin_bswap##bits(value)))

static __inline__ int32_t OSHostByteOrder(void) { return BATON_HOST_ORDER; }

// These are macros so that they can be constant.
#define OSSwapInt16(value) __builtin_bswap16(value)
#define OSSwapHostToBigInt16(value) BATON_REORDER(OSBigEndian, 16, value)
#define OSSwapBigToHostInt16(value) BATON_REORDER(OSBigEndian, 16, value)
#define OSSwapHostToLittleInt16(value) BATON_REORDER(OSLittleEndian, 16, value)
#define OSSwapLittleToHostInt16(value) BATON_REORDER(OSLittleEndian, 16, value)
#define OSSwapInt32(value) __builtin_bswap32(value)
#define OSSwapHostToBigInt32(value) BATON_REORDER(OSBigEndian, 32, value)
#define OSSwapBigToHostInt32(value) BATON_REORDER(OSBigEndian, 32, value)
#define OSSwapHostToLittleInt32(value) BATON_REORDER(OSLittleEndian, 32, value)
#define OSSwapLittleToHostInt32(value) BATON_REORDER(OSLittleEndian, 32, value)
#define OSSwapInt64(value) __builtin_bswap64(value)
#define OSSwapHostToBigInt64(value) BATON_REORDER(OSBigEndian, 64, value)
#define OSSwapBigToHostInt64(value) BATON_REORDER(OSBigEndian, 64, value)
#define OSSwapHostToLittleInt64(value) BATON_REORDER(OSLittleEndian, 64, value)
#define OSSwapLittleToHostInt64(value) BATON_REORDER(OSLittleEndian, 64, value)

// OSReadBigInt32(), OSWriteLittleInt16() and their kin, at any alignment.
#define BATON_ACCESSORS(order, bits)                                                              \
  static __inline__ uint##bits##_t OSRead##order##Int##bits(const void* base, uintptr_t offset) { \
    uint##bits##_t value;                                                                         \
    __builtin_memcpy(&value, (const char*)base + offset, sizeof value);                           \
    return OSSwap##order##ToHostInt##bits(value);                                                 \
  }                                                                                               \
  static __inline__ void OSWrite##order##Int##bits(void* base, uintptr_t offset,                  \
                                                   uint##bits##_t value) {                        \
    value = OSSwapHostTo##order##Int##bits(value);                                                \
    __builtin_memcpy((char*)base + offset, &value, sizeof value);                                 \
  }
BATON_ACCESSORS(Big, 16)
BATON_ACCESSORS(Big, 32)
BATON_ACCESSORS(Big, 64)
BATON_ACCESSORS(Little, 16)
BATON_ACCESSORS(Little, 32)
BATON_ACCESSORS(Little, 64)
#undef BATON_ACCESSORS

#endif
