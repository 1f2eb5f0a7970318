# The plugins for speed and for portability, for each version of LLVM whose clang and headers are present.

set(sources borrowing.cpp branch_protection.cpp calls.cpp embedded.cpp guards.cpp hazards.cpp
  heat.cpp inliner.cpp library.cpp lowering.cpp methods.cpp plugin.cpp pools.cpp promises.cpp
  sizes.cpp stubs.cpp trials.cpp)
set(runtime_dir ${PROJECT_SOURCE_DIR}/runtime)

function(_baton_add_routines version clang cpu)
  set(bitcode ${CMAKE_CURRENT_BINARY_DIR}/${version}/routines-${cpu}.bc)
  set(options_x86_64 "")
  set(options_aarch64 -mbranch-protection=bti -moutline-atomics)
  add_custom_command(OUTPUT ${bitcode}
    COMMAND ${clang} --target=${cpu}-linux-gnu -std=c++20 -O2 -fPIC -fno-plt -fno-strict-aliasing
            -fno-stack-protector -fno-semantic-interposition -fvisibility=hidden -ffreestanding
            -funwind-tables -nostdlibinc ${options_${cpu}} -DBATON_ATOMIC_COUNTS=0
            $<TARGET_PROPERTY:baton_warnings,INTERFACE_COMPILE_OPTIONS>
            -I${runtime_dir} -I${PROJECT_SOURCE_DIR}/arch/${cpu}
            -isystem ${CMAKE_CURRENT_SOURCE_DIR}/freestanding
            -MD -MF ${bitcode}.d -emit-llvm -c ${CMAKE_CURRENT_SOURCE_DIR}/routines.cpp -o ${bitcode}
    DEPENDS routines.cpp DEPFILE ${bitcode}.d COMMAND_EXPAND_LISTS VERBATIM)
  target_sources(baton_inline_${version} PRIVATE ${bitcode})
  set_property(SOURCE embedded.cpp APPEND PROPERTY OBJECT_DEPENDS ${bitcode})
endfunction()

# Such a module finds LLVM's and clang's functions in the compiler that loads it.
function(_baton_add_module name version headers)
  set(target baton_${name}_${version})
  add_library(${target} MODULE ${ARGN})
  target_include_directories(${target} SYSTEM PRIVATE ${headers})
  target_compile_options(${target} PRIVATE -fno-rtti -fno-exceptions -fvisibility-inlines-hidden -g0)
  target_compile_definitions(${target} PRIVATE NDEBUG)
  target_link_libraries(${target} PRIVATE baton_warnings)
  set_target_properties(${target} PROPERTIES PREFIX "" OUTPUT_NAME ${name}-${version}
    LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/baton)
  if(BATON_INSTALL)
    install(TARGETS ${target} DESTINATION ${CMAKE_INSTALL_LIBDIR}/baton)
  endif()
endfunction()

foreach(version IN LISTS BATON_PLUGIN_VERSIONS)
  find_program(BATON_LLVM_CONFIG_${version} llvm-config-${version})
  if(NOT BATON_LLVM_CONFIG_${version})
    continue()
  endif()
  execute_process(COMMAND ${BATON_LLVM_CONFIG_${version}} --includedir --bindir
                  OUTPUT_VARIABLE folders OUTPUT_STRIP_TRAILING_WHITESPACE)
  string(REPLACE "\n" ";" folders "${folders}")
  list(POP_FRONT folders headers programs)
  if(NOT EXISTS ${headers}/llvm/Passes/PassBuilder.h OR NOT EXISTS ${programs}/clang)
    continue()
  endif()

  if(EXISTS ${headers}/clang/AST/RecursiveASTVisitor.h)
    _baton_add_module(check ${version} ${headers}
      branch_protection.cpp ivar_offsets.cpp portability_plugin.cpp selector_equality.cpp)
    # Optimising clang's visitor would take longer than it ever runs.
    target_compile_options(baton_check_${version} PRIVATE -O0)
  endif()

  set(plugin baton_inline_${version})
  _baton_add_module(inline ${version} ${headers} ${sources})
  target_include_directories(${plugin} PRIVATE ${runtime_dir})
  target_compile_options(${plugin} PRIVATE -fvisibility=hidden -O1
    -Wa,-I${CMAKE_CURRENT_BINARY_DIR}/${version})
  # Parsing LLVM's headers is most of the time that it takes to build, so that is done once.
  set_target_properties(${plugin} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/${version})
  foreach(cpu x86_64 aarch64)
    _baton_add_routines(${version} ${programs}/clang ${cpu})
  endforeach()
endforeach()
set_source_files_properties(embedded.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
