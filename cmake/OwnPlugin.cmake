# The tests and the benchmarks use the plugin that suits this build's compiler, if there is one.
string(REGEX MATCH "^[0-9]+" clang_version ${CMAKE_CXX_COMPILER_VERSION})
set(BATON_PLUGIN "")
if(TARGET baton_inline_${clang_version})
  set(BATON_PLUGIN ${PROJECT_BINARY_DIR}/lib/baton/inline-${clang_version}.so)
elseif(EXISTS ${BATON_PLUGIN_DIR}/inline-${clang_version}.so)
  set(BATON_PLUGIN ${BATON_PLUGIN_DIR}/inline-${clang_version}.so)
endif()

# Also for a target that only shares a source with one that uses the plugin: a source's dependency
# holds in every target, and Make knows no rule for a file that another target builds.
function(baton_build_after_plugin target)
  if(TARGET baton_inline_${clang_version})
    add_dependencies(${target} baton_inline_${clang_version})
  endif()
endfunction()

function(baton_use_plugin target)
  target_compile_options(${target} PRIVATE -fpass-plugin=${BATON_PLUGIN} -fverify-intermediate-code)
  get_target_property(sources ${target} SOURCES)
  set_property(SOURCE ${sources} APPEND PROPERTY OBJECT_DEPENDS ${BATON_PLUGIN})
  baton_build_after_plugin(${target})
endfunction()
