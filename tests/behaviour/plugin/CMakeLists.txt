# What the plugin makes of programs. Each is built without it too, which shows that it expects only
# what the language promises.
if(NOT BATON_PLUGIN)
  baton_skipped_test(plugin "this build has no plugin")
  return()
endif()

set(opens_links OFF)
if(BATON_SNIFF_CALLERS AND BATON_TLS_MODEL STREQUAL initial-exec)
  set(opens_links ON)
endif()

function(plugin_test name)
  baton_behaviour_test(plugin.${name} LEVELS O2 ${ARGN}
                       OPTIONS -DLEVEL_@LEVEL -DOPENS_LINKS=$<BOOL:${opens_links}>)
endfunction()

baton_test_library(plugin.category MODULE SOURCES category.m)
foreach(width WIDE NARROW)
  string(TOLOWER ${width}_guards name)
  plugin_test(${name} SOURCES guards.m inlining.m LINK ${CMAKE_DL_LIBS}
              OPTIONS -D${width}_GUARDS "-DCATEGORY=\"$<TARGET_FILE:plugin.category.@LEVEL>\"")
  foreach(level O2 fast)
    add_dependencies(plugin.${name}.${level} plugin.category.${level})
  endforeach()
endforeach()
plugin_test(results SOURCES results.m inlining.m)
plugin_test(swizzling_threads SOURCES swizzling_threads.m inlining.m)
plugin_test(borrowing NEEDS_HANDOFF ARC SOURCES borrowing.m OPTIONS -fobjc-arc-exceptions)
plugin_test(hazards ARC SOURCES hazards.m)
# Without the plugin, clang deletes some of these pools.
baton_behaviour_test(plugin.pools ARC LEVELS fast SOURCES pools.m)
plugin_test(across_files ARC SOURCES across_files.m account.m keeper.m)
set_source_files_properties(callees.m keeper.m PROPERTIES COMPILE_OPTIONS -fno-objc-arc)

baton_test_library(plugin.counting_library MODULE SOURCES counting_library.c
                   OPTIONS -Wno-unused-command-line-argument)
plugin_test(unloading SOURCES unloading.m LINK ${CMAKE_DL_LIBS}
            OPTIONS "-DLIBRARY=\"$<TARGET_FILE:plugin.counting_library.@LEVEL>\"")
foreach(level O2 fast)
  add_dependencies(plugin.unloading.${level} plugin.counting_library.${level})
endforeach()

# The rest need links that open, or would only repeat another preset's work.
if(NOT opens_links)
  return()
endif()

# glibc then overwrites all that is freed, which no memory checker could show: it closes the links.
add_test(NAME plugin.guards.scribbled COMMAND plugin.narrow_guards.fast)
set_tests_properties(plugin.guards.scribbled PROPERTIES TIMEOUT 120 ENVIRONMENT
                     GLIBC_TUNABLES=glibc.malloc.tcache_count=0:glibc.malloc.perturb=85)

set(programs wide_guards narrow_guards results swizzling_threads borrowing hazards)
foreach(program IN LISTS programs)
  add_test(NAME plugin.${program}.closed COMMAND plugin.${program}.fast)
  set_tests_properties(plugin.${program}.closed PROPERTIES TIMEOUT 120
                       ENVIRONMENT "OBJC_DISABLE_INLINED_CODE=YES;TEST_EXPECTS_CLOSED_LINKS=1")
endforeach()

plugin_test(interposed SOURCES interposed.m interposer.c LINK ${CMAKE_DL_LIBS}
            OPTIONS -D_GNU_SOURCE -Wno-unused-command-line-argument)
plugin_test(promises NEEDS_HANDOFF ARC SOURCES promises.m callees.m)
# Such a program has an address of its own for objc_msgSend(), which is no interposer.
plugin_test(results.no-pie SOURCES results.m inlining.m address_taker.c LINK -no-pie
            OPTIONS -fno-pic -Wno-unused-command-line-argument)
baton_behaviour_test(plugin.released_binaries NEEDS_HANDOFF LEVELS O1 SOURCES released_binaries.m)

set(parties "")
foreach(type OBJECT SHARED)
  foreach(counting arc manual)
    foreach(kind plain cool hot)
      string(TOLOWER plugin.party.${type}.${counting}.${kind} party)
      add_library(${party} ${type} party.m)
      string(COMPARE EQUAL ${counting} arc ARG_ARC)
      if(kind STREQUAL plain)
        _baton_compile_test(${party} O2)
      else()
        _baton_compile_test(${party} fast)
      endif()
      target_compile_definitions(${party} PRIVATE "PARTY=\"${party}\"" $<$<STREQUAL:${kind},hot>:IS_HOT>)
      target_link_libraries(${party} PRIVATE test_warnings)
      list(APPEND parties ${party})
    endforeach()
  endforeach()
endforeach()
unset(ARG_ARC)
list(LENGTH parties party_count)
plugin_test(mixing NEEDS_HANDOFF SOURCES mixing.m OPTIONS -DPARTY_COUNT=${party_count}
            LINK -Wl,--no-as-needed ${parties})
foreach(variable OBJC_DISABLE_NEAR_CALLS OBJC_DISABLE_INLINED_CODE)
  add_test(NAME plugin.mixing.${variable} COMMAND plugin.mixing.fast)
  set_tests_properties(plugin.mixing.${variable} PROPERTIES ENVIRONMENT ${variable}=YES)
endforeach()

if(CMAKE_CROSSCOMPILING)
  return()
endif()

# So that lint sees it.
baton_test_library(plugin.sample MODULE ARC SOURCES sample.m)
plugin_test(guest NEEDS_HANDOFF ARC SOURCES guest.m)

set(here ${CMAKE_CURRENT_SOURCE_DIR})

find_program(BATON_GDB gdb)
if(BATON_GDB)
  plugin_test(stepping SOURCES stepping.m OPTIONS -g)
  foreach(check breakpoints steps arguments)
    add_test(NAME plugin.gdb.${check} COMMAND ${here}/run-gdb ${BATON_GDB}
             $<TARGET_FILE:plugin.stepping.fast> ${here}/stepping.m ${check})
  endforeach()
endif()

# Today's binaries on a runtime of another layout, with today's near library left beside it.
list(TRANSFORM programs REPLACE ".+" "$<TARGET_FILE:plugin.\\0.fast>")
if(TARGET objc_near)
  list(APPEND programs $<TARGET_FILE:near.off.O1>)
endif()
add_test(NAME plugin.later_layout
         COMMAND ${here}/run-on-later-layout ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR}/lib
                 ${CMAKE_C_COMPILER} ${CMAKE_CXX_COMPILER} ${programs}
                 $<TARGET_FILE:counts.fast> $<TARGET_FILE:allocation.fast> $<TARGET_FILE:weak.fast>)

find_program(BATON_BOLT llvm-bolt-19)
find_program(BATON_LLVM_OBJDUMP llvm-objdump-19)

# guest_check(name [tool])
function(guest_check check)
  set(name plugin.clang-${version}.${check})
  if(BATON_CPU STREQUAL x86_64 AND NOT ARGN MATCHES "NOTFOUND$")
    add_test(NAME ${name} COMMAND ${here}/check-guest ${tools} ${check} ${ARGN})
  else()
    baton_skipped_test(${name} "it needs x86-64, and the tool that it checks")
  endif()
endfunction()

foreach(version IN LISTS BATON_PLUGIN_VERSIONS)
  find_program(BATON_CLANG_${version} clang-${version})
  if(NOT TARGET baton_inline_${version} OR NOT BATON_CLANG_${version})
    baton_skipped_test(plugin.clang-${version} "that clang or its headers are missing")
    continue()
  endif()
  set(tools ${BATON_CLANG_${version}} $<TARGET_FILE:baton_inline_${version}> ${PROJECT_SOURCE_DIR}
            $<TARGET_FILE:objc> $<TARGET_FILE:test_harness>)
  foreach(check unoptimised small other_targets sanitized growth reproducible)
    add_test(NAME plugin.clang-${version}.${check} COMMAND ${here}/check-output ${tools} ${check})
  endforeach()
  add_test(NAME plugin.clang-${version}.pools COMMAND ${here}/build-and-run ${tools} pools)
  if(NOT version EQUAL clang_version)
    add_test(NAME plugin.clang-${version}.programs COMMAND ${here}/build-and-run ${tools} programs)
  endif()
  find_program(BATON_LLD_${version} ld.lld-${version})
  guest_check(dead_code ${BATON_LLD_${version}})
  guest_check(bolt ${BATON_BOLT})
  guest_check(gnu_assembler)
  guest_check(intel_syntax)
  guest_check(protection ${BATON_LLVM_OBJDUMP})
  # Clang 19 cannot link ARC code with link-time optimisation.
  if(version GREATER 19 AND BATON_LLD_${version})
    foreach(kind thin full)
      add_test(NAME plugin.clang-${version}.${kind}_lto
               COMMAND ${here}/build-and-run ${tools} lto ${kind} ${BATON_LLD_${version}})
    endforeach()
  endif()
endforeach()
