# baton_bench, baton_sweep and the whole programs: each serves any runtime with libobjc2's API. A name
# that ends in _fast is the same, compiled with the plugin, and one in _other_fast with another Baton's.
# scripts/bench runs them.

set(BATON_OTHER_PLUGIN "" CACHE FILEPATH "The plugin of a Baton that the benchmark compares with")

find_package(benchmark REQUIRED)
find_package(Threads REQUIRED)

# Link-time optimisation would merge the callers with their callees and remove the work.
set(CMAKE_INTERPROCEDURAL_OPTIMIZATION OFF)
set(CMAKE_INTERPROCEDURAL_OPTIMIZATION_RELEASE OFF)

add_library(baton_bench_baseline SHARED baseline.c)
target_compile_options(baton_bench_baseline PRIVATE -O2)
target_link_libraries(baton_bench_baseline PRIVATE baton_warnings)

set(arc_sources arc_workloads.m model.m)
set(manual_sources class_factory.m cliff_inheritance.m cliff_sends.m cliff_workloads.m
  manual_workloads.m root.m size_workloads.m)
set(objc_options -fobjc-runtime=gnustep-2.2 -fblocks -fexceptions -fobjc-exceptions)
set_source_files_properties(${manual_sources} PROPERTIES COMPILE_OPTIONS "${objc_options}")
set_source_files_properties(${arc_sources} PROPERTIES COMPILE_OPTIONS "${objc_options};-fobjc-arc")

function(_baton_add_benchmark name)
  add_executable(${name} ${ARGN})
  target_compile_options(${name} PRIVATE -O2)
  target_link_libraries(${name} PRIVATE objc baton_warnings Threads::Threads ${CMAKE_DL_LIBS})
  # A RUNPATH, unlike an RPATH, gives way to LD_LIBRARY_PATH, which is how the runtime is swapped.
  target_link_options(${name} PRIVATE LINKER:--enable-new-dtags)
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  baton_build_after_plugin(${name})
  if(name MATCHES "_other_fast$")
    set(BATON_PLUGIN ${BATON_OTHER_PLUGIN})
    set_target_properties(${name} PROPERTIES EXCLUDE_FROM_ALL ON)
  endif()
  if(name MATCHES "_fast$")
    baton_use_plugin(${name})
  elseif(name MATCHES "^baton_")
    # Keeps a row's time from moving when unrelated code changes size. In the plugin's code, the
    # padding would lie inside the measured loops.
    target_compile_options(${name} PRIVATE -falign-loops=64)
  endif()
endfunction()

add_library(baton_bench_harness OBJECT baseline_near.c main.cpp size_rows.cpp speed_rows.cpp)
target_compile_options(baton_bench_harness PRIVATE -O2)
target_link_libraries(baton_bench_harness PUBLIC baton_bench_baseline benchmark::benchmark
  PRIVATE baton_warnings)

set(programs containers interpreter scheduler signals)
foreach(program IN LISTS programs)
  file(GLOB ${program}_sources CONFIGURE_DEPENDS programs/${program}/*.m)
  list(APPEND program_sources ${${program}_sources})
endforeach()
set_source_files_properties(${program_sources} snapshot.m PROPERTIES
  COMPILE_OPTIONS "${objc_options};-fobjc-arc")

_baton_add_benchmark(scheduler_twin programs/scheduler.cpp programs/second_thread.c)
_baton_add_benchmark(snapshot snapshot.m root.m)
add_custom_target(baton_benchmarks DEPENDS scheduler_twin snapshot)
function(_baton_add_variant suffix)
  _baton_add_benchmark(baton_bench${suffix} ${arc_sources} ${manual_sources})
  target_link_libraries(baton_bench${suffix} PRIVATE baton_bench_harness)
  add_dependencies(baton_benchmarks baton_bench${suffix})
  foreach(program IN LISTS programs)
    _baton_add_benchmark(${program}${suffix} ${${program}_sources} programs/second_thread.c root.m)
    add_dependencies(baton_benchmarks ${program}${suffix})
  endforeach()
endfunction()

_baton_add_variant("")
if(BATON_PLUGIN)
  _baton_add_variant(_fast)
endif()
if(EXISTS "${BATON_OTHER_PLUGIN}")
  _baton_add_variant(_other_fast)
endif()
if(TARGET objc_near)
  add_dependencies(baton_benchmarks objc_near)
endif()

set(sweep_sources class_cases.m counting_cases.m encoding_cases.m language_cases.m member_cases.m
  method_cases.m object_cases.m protocol_cases.m send_cases.m
  compiled.m main.m shapes.m specimens.m timing.m)
list(TRANSFORM sweep_sources PREPEND sweep/)
set_source_files_properties(${sweep_sources} PROPERTIES COMPILE_OPTIONS "${objc_options}")
# Optimising its thousands of trivial methods would take longer than all the rest of the build.
set_property(SOURCE sweep/compiled.m APPEND PROPERTY COMPILE_OPTIONS -O0)

_baton_add_benchmark(baton_sweep root.m ${sweep_sources})
target_compile_definitions(baton_sweep PRIVATE _GNU_SOURCE)
# It calls functions that only Baton has, and must still start on a runtime that lacks them.
target_link_options(baton_sweep PRIVATE LINKER:-z,lazy)
if(TARGET objc_near)
  add_dependencies(baton_sweep objc_near)
endif()
