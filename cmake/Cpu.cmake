# Sets BATON_CPU to the folder of arch/ that serves the target, BATON_HANDS_OFF,
# BATON_COPIES_TRAMPOLINES and BATON_TRAMPOLINES to their templates, and
# BATON_DISPATCH_OPTIONS to the flags that Objective-C needs there.
include(CheckCXXSourceCompiles)
option(BATON_PORTABLE "Use the port that has no assembly, even if the CPU has its own" OFF)

function(baton_check_macros result condition)
  check_cxx_source_compiles("#if ${condition}\nint main() {}\n#else\n#error\n#endif" ${result})
endfunction()

set(BATON_CPU ${CMAKE_SYSTEM_PROCESSOR})
string(REGEX REPLACE "^(AMD64|amd64)$" x86_64 BATON_CPU ${BATON_CPU})
string(REGEX REPLACE "^(ARM64|arm64)$" aarch64 BATON_CPU ${BATON_CPU})
string(REGEX REPLACE "^(i[3-6]86|[xX]86)$" i386 BATON_CPU ${BATON_CPU})
string(REGEX REPLACE "^armv[78].*$" arm BATON_CPU ${BATON_CPU})
# A 32-bit system may run on a 64-bit kernel.
if(CMAKE_SIZEOF_VOID_P EQUAL 4)
  string(REPLACE x86_64 i386 BATON_CPU ${BATON_CPU})
  string(REPLACE aarch64 arm BATON_CPU ${BATON_CPU})
endif()
set(BATON_TRAMPOLINES ${PROJECT_SOURCE_DIR}/arch/${BATON_CPU}/trampolines.S)
# The compiler may aim at less than the processor, as it does on 32-bit Raspberry Pi OS.
set(arm_needs "__ARM_ARCH >= 7 && __ARM_FP")
set(riscv64_needs "__riscv_xlen == 64 && __riscv_flen >= 64")
if(DEFINED ${BATON_CPU}_needs AND NOT BATON_PORTABLE)
  baton_check_macros(BATON_COMPILER_SUITS_PORT "${${BATON_CPU}_needs}")
  if(NOT BATON_COMPILER_SUITS_PORT)
    message(WARNING "Using the portable port, which has no objc_msgSend. That for ${BATON_CPU} "
                    "needs compiler flags with which ${${BATON_CPU}_needs}.")
    set(BATON_CPU portable)
  endif()
endif()
if(BATON_PORTABLE OR NOT EXISTS ${PROJECT_SOURCE_DIR}/arch/${BATON_CPU}/cpu.h)
  set(BATON_CPU portable)
endif()

set(BATON_DISPATCH_OPTIONS "")
set(BATON_COPIES_TRAMPOLINES ON)
if(BATON_CPU STREQUAL portable)
  baton_check_macros(BATON_IS_POWER_ELFV2 "_CALL_ELF == 2")
  if(BATON_IS_POWER_ELFV2)
    set(BATON_TRAMPOLINES ${PROJECT_SOURCE_DIR}/arch/portable/power_trampolines.S)
  elseif(CMAKE_SYSTEM_PROCESSOR STREQUAL s390x)
    set(BATON_TRAMPOLINES ${PROJECT_SOURCE_DIR}/arch/portable/s390x_trampolines.S)
  elseif(NOT EXISTS ${BATON_TRAMPOLINES})
    set(BATON_COPIES_TRAMPOLINES OFF)
  endif()
  set(BATON_SNIFF_CALLERS OFF)
  set(BATON_PLUGIN_VERSIONS "")
  # For some CPUs clang would otherwise call objc_msgSend.
  set(BATON_DISPATCH_OPTIONS "SHELL:-Xclang -fobjc-dispatch-method=legacy" -DOBJC_NO_MESSENGERS)
endif()
set(BATON_HANDS_OFF ${BATON_SNIFF_CALLERS})
