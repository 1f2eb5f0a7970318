# The near library. The level O1 keeps the plugin out of these programs.
if(NOT TARGET objc_near)
  baton_skipped_test(near "this build has no near library")
  return()
endif()

add_library(near_imports STATIC imports.c)
target_compile_definitions(near_imports PUBLIC _GNU_SOURCE)
target_link_libraries(near_imports PUBLIC test_harness ${CMAKE_DL_LIBS})
add_dependencies(near_imports objc_near)

function(near_test name)
  baton_behaviour_test(near.${name} LEVELS O1 ${ARGN} LINK near_imports)
endfunction()

foreach(code pie no-pie)
  foreach(binding lazy now)
    near_test(${code}.${binding} SOURCES redirected.m workload.m OPTIONS -f${code}
              LINK -${code} -Wl,-z,relro,-z,${binding})
  endforeach()
  near_test(${code}.no-plt SOURCES redirected.m workload.m OPTIONS -f${code} -fno-plt
            LINK -${code} -Wl,-z,relro)
  add_test(NAME near.fixed_addresses.${code} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run-unrandomised
           $<TARGET_FILE:near.${code}.now.O1>)
  set_tests_properties(near.fixed_addresses.${code} PROPERTIES SKIP_RETURN_CODE 77)
endforeach()

near_test(unwinding SOURCES unwinding.m OPTIONS -fpie LINK -pie)

foreach(library interposer refusing_mprotect)
  add_library(near_${library} MODULE ${library}.c)
  target_link_libraries(near_${library} PRIVATE test_warnings ${CMAKE_DL_LIBS})
endforeach()
target_compile_definitions(near_interposer PRIVATE _GNU_SOURCE)

near_test(own_interposer SOURCES interposed.m workload.m interposer.c
          OPTIONS -Wno-unused-command-line-argument LINK -rdynamic)
foreach(binding lazy now)
  near_test(preloaded_interposer.${binding} SOURCES interposed.m workload.m LINK -Wl,-z,${binding}
            ENVIRONMENT LD_PRELOAD=$<TARGET_FILE:near_interposer>)
  add_dependencies(near.preloaded_interposer.${binding}.O1 near_interposer)
endforeach()

near_test(off SOURCES left_alone.m workload.m LINK -Wl,-z,relro
          ENVIRONMENT OBJC_DISABLE_NEAR_CALLS=YES)
add_dependencies(near.off.O1 near_refusing_mprotect)
set(left_alone $<TARGET_FILE:near.off.O1>)
foreach(variable OBJC_DISABLE_INLINED_CODE NSZombieEnabled OBJC_PRINT_LEAKS OBJC_PRINT_HANDOFF_STATS
                 OBJC_PRINT_POOL_HIGHWATER OBJC_DEBUG_MISSING_POOLS)
  add_test(NAME near.off.${variable} COMMAND env ${variable}=YES ${left_alone})
endforeach()

set(lone_runtime ${CMAKE_CURRENT_BINARY_DIR}/lone/libobjc.so)
add_custom_command(OUTPUT ${lone_runtime} DEPENDS objc
                   COMMAND ${CMAKE_COMMAND} -E copy $<TARGET_FILE:objc> ${lone_runtime})
target_sources(near.off.O1 PRIVATE ${lone_runtime})
add_test(NAME near.refused.absent COMMAND env LD_PRELOAD=${lone_runtime} ${left_alone})
add_test(NAME near.refused.file_size COMMAND sh -c "ulimit -f 1 && exec \"$0\"" ${left_alone})
add_test(NAME near.refused.damaged
         COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run-on-damaged $<TARGET_FILE_DIR:objc> ${left_alone})
add_test(NAME near.little_address_space
         COMMAND sh -c "ulimit -v 262144 && exec \"$0\"" $<TARGET_FILE:near.pie.now.O1>)
add_test(NAME near.refused.mprotect
         COMMAND env LD_PRELOAD=$<TARGET_FILE:near_refusing_mprotect> ${left_alone})

add_executable(near_forbid_memory_files forbid_memory_files.c)
target_link_libraries(near_forbid_memory_files PRIVATE test_warnings)
add_test(NAME near.filtered COMMAND near_forbid_memory_files $<TARGET_FILE:near.pie.now.O1>)

find_program(BATON_GDB gdb)
if(BATON_GDB)
  target_compile_options(near.pie.lazy.O1 PRIVATE -g)
  add_test(NAME near.gdb COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run-gdb ${BATON_GDB}
           $<TARGET_FILE:near.pie.lazy.O1>)
endif()
