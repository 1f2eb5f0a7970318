# baton_bench: one binary for any runtime with libobjc2's API. scripts/bench runs it.

find_package(benchmark REQUIRED)
find_package(Threads REQUIRED)

# Link-time optimisation would merge the callers with their callees and remove the work.
set(CMAKE_INTERPROCEDURAL_OPTIMIZATION OFF)
set(CMAKE_INTERPROCEDURAL_OPTIMIZATION_RELEASE OFF)

add_library(baton_bench_baseline SHARED baseline.c)
target_compile_options(baton_bench_baseline PRIVATE -O2)
target_link_libraries(baton_bench_baseline PRIVATE baton_warnings)

set(arc_sources arc_workloads.m model.m)
set(manual_sources class_factory.m manual_workloads.m root.m size_workloads.m)
set(objc_options -fobjc-runtime=gnustep-2.2 -fblocks -fexceptions -fobjc-exceptions)
set_source_files_properties(${manual_sources} PROPERTIES COMPILE_OPTIONS "${objc_options}")
set_source_files_properties(${arc_sources} PROPERTIES COMPILE_OPTIONS "${objc_options};-fobjc-arc")

add_executable(baton_bench main.cpp size_rows.cpp speed_rows.cpp ${arc_sources} ${manual_sources})
target_compile_features(baton_bench PRIVATE cxx_std_20)
# Aligned loops keep a row's time from moving when unrelated code changes size.
target_compile_options(baton_bench PRIVATE -O2 -falign-loops=64)
target_link_libraries(baton_bench PRIVATE
  objc baton_bench_baseline baton_warnings benchmark::benchmark Threads::Threads ${CMAKE_DL_LIBS})
# A RUNPATH, unlike an RPATH, gives way to LD_LIBRARY_PATH, which is how the runtime is swapped.
target_link_options(baton_bench PRIVATE LINKER:--enable-new-dtags)
set_target_properties(baton_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
