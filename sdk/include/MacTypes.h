// The plain types of Apple's C interfaces.
#ifndef __MACTYPES__
#define __MACTYPES__
#pragma clang system_header

#include <stdbool.h>
#include <stdint.h>

typedef unsigned char UInt8;
typedef signed char SInt8;
typedef unsigned short UInt16;
typedef short SInt16;
typedef unsigned int UInt32;
typedef int SInt32;
typedef unsigned long long UInt64;
typedef long long SInt64;
typedef float Float32;
typedef double Float64;

typedef UInt8 Boolean;
typedef UInt8 Byte;
typedef SInt8 SignedByte;
typedef UInt8 UTF8Char;
typedef UInt16 UTF16Char;
typedef UInt16 UniChar;
// GNUstep makes this one a macro.
#ifndef UTF32Char
typedef UInt32 UTF32Char;
#endif

typedef SInt16 OSErr;
typedef SInt32 OSStatus;
typedef UInt32 OptionBits;
typedef UInt32 FourCharCode;
#ifndef OSTYPE_DECLARED
#define OSTYPE_DECLARED
typedef FourCharCode OSType;
#endif
typedef unsigned long ByteCount;
typedef unsigned long ItemCount;
typedef unsigned long UniCharCount;

enum { noErr = 0 };
enum { kNilOptions = 0 };

#ifndef TRUE
#define TRUE 1
#endif
#ifndef FALSE
#define FALSE 0
#endif

#endif
