// What the program is compiled for. This is none of Apple's systems, so a library leaves out its
// code for UIKit, AppKit and Mach.
#ifndef __TARGETCONDITIONALS__
#define __TARGETCONDITIONALS__
#pragma clang system_header

#define TARGET_OS_LINUX 1
#define TARGET_OS_UNIX 1

#define TARGET_OS_MAC 0
#define TARGET_OS_OSX 0
#define TARGET_OS_IPHONE 0
#define TARGET_OS_IOS 0
#define TARGET_OS_TV 0
#define TARGET_OS_WATCH 0
#define TARGET_OS_VISION 0
#define TARGET_OS_XR 0
#define TARGET_OS_BRIDGE 0
#define TARGET_OS_DRIVERKIT 0
#define TARGET_OS_MACCATALYST 0
#define TARGET_OS_UIKITFORMAC 0
#define TARGET_OS_NANO 0
#define TARGET_OS_EMBEDDED 0
#define TARGET_OS_SIMULATOR 0
#define TARGET_IPHONE_SIMULATOR 0
#define TARGET_OS_WIN32 0
#define TARGET_OS_WINDOWS 0

#define TARGET_CPU_X86_64 __is_target_arch(x86_64)
#define TARGET_CPU_X86 __is_target_arch(i386)
#define TARGET_CPU_ARM64 __is_target_arch(aarch64)
#define TARGET_CPU_ARM __is_target_arch(arm)
#define TARGET_CPU_PPC __is_target_arch(powerpc)
#define TARGET_CPU_PPC64 __is_target_arch(powerpc64)

#define TARGET_RT_LITTLE_ENDIAN (__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__)
#define TARGET_RT_BIG_ENDIAN (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__)
#define TARGET_RT_64_BIT (__SIZEOF_POINTER__ == 8)
#define TARGET_RT_MAC_MACHO 0
#define TARGET_RT_MAC_CFM 0

#endif
